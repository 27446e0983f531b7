#include "physics/run/simulation.h"
#include "tests/support/crowds.h"
#include "tests/support/test.h"

#include <algorithm>

namespace polhode::test {

class WorkBudgetTest : public QObject {
    Q_OBJECT

    static int mostSoft(Simulation& run, int tenths) {
        int most = 0;
        for (int i = 0; i < tenths; ++i) {
            most = std::max(most, run.sample(run.time() + 0.1).world.approximateBodies);
        }
        return most;
    }

private Q_SLOTS:
    void smallIslandsStayExact() {
        for (Scene scene : {battle(4), tower(20, 0.02), chain(30)}) {
            Simulation run(std::move(scene));
            QCOMPARE(mostSoft(run, 15), 0);
        }
    }

    void aCrowdDropsAndLeavesATopExact() {
        for (Scene scene : {tumblingBoxes(30), fallingCircles(500, 500, 0.2)}) {
            const auto crowd = static_cast<int>(scene.bodies.size()) - 5;
            addTop(scene, 100, 0).position = {0, 0, 100};
            Simulation run(std::move(scene));
            const int most = mostSoft(run, 10);
            QVERIFY(most > crowd / 2 && most <= crowd);
            const WorldSample world = run.frame().world;
            VERIFY_NEAR(world.residual(), 0, 0.01 * world.ledger.lost());
        }
    }

    void whatIsLeftOfACrowdReturns() {
        Scene scene = tumblingBoxes(30);
        Simulation run(scene);
        run.forbidSleep();
        QVERIFY(mostSoft(run, 10) > 0);
        scene.bodies.resize(7);
        run.apply(ReplaceScene{std::make_shared<const Scene>(scene)});
        QCOMPARE(run.sample(4).world.approximateBodies, 0);
    }

    void samplingChangesNoSwitch() {
        Simulation plain(tumblingBoxes(30));
        Simulation watched = plain;
        for (int i = 1; i <= 60; ++i) {
            watched.sample(0.0123 * i);
        }
        plain.sample(0.8);
        watched.sample(0.8);
        QVERIFY(plain.frame().world.approximateBodies > 0);
        QVERIFY(plain.frame().bodies == watched.frame().bodies);
    }
};

POLHODE_TEST(WorkBudgetTest);

} // namespace polhode::test

#include "work_budget_test.moc"
