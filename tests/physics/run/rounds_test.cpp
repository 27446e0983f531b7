#include "physics/run/battle/rounds.h"
#include "physics/run/simulation/simulation.h"
#include "tests/support/input_error.h"
#include "tests/support/matches.h"
#include "tests/support/test.h"

#include <set>

namespace polhode {

class RoundsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRoundComesFromTheSeedAndItsNumber() {
        Scene scene = test::quickMatch();
        QVERIFY(sceneOfRound(scene, 0) == scene);
        QVERIFY(sceneOfRound(scene, 7) == sceneOfRound(scene, 7));
        std::set<std::int64_t> seeds;
        std::set<double> spins;
        for (scene.world.seed = 1; scene.world.seed <= 4; ++scene.world.seed) {
            for (int round = 1; round <= 4; ++round) {
                const Scene drawn = sceneOfRound(scene, round);
                seeds.insert(drawn.world.seed);
                spins.insert(drawn.tops[0].spin);
            }
        }
        QVERIFY(seeds.size() == 16 && spins.size() == 16);
    }

    void theScatterHasItsDeviationsWhicheverKeysGiveTheLaunch() {
        constexpr int rounds = 400;
        constexpr double within = 0.15; // four standard errors of a deviation
        Scene scene = test::quickMatch();
        scene.tops[1].orientation = Quat::Identity();
        scene.tops[1].angularVelocity = Vec3(0, 0, 600);
        scene.tops[1].spin = 0;
        const Scatter scatter;
        for (std::size_t i = 0; i < 2; ++i) {
            Eigen::Array4d squares = Eigen::Array4d::Zero();
            for (int round = 1; round <= rounds; ++round) {
                const Top top = sceneOfRound(scene, round).tops[i];
                const Vec3 axis = launchPose(top).orientation * Vec3::UnitZ();
                VERIFY_NEAR(launchAngularVelocity(top).cross(axis).norm(), 0, 1e-9);
                squares +=
                    Eigen::Array4d((launchAngularVelocity(top).norm() / 600 - 1) / scatter.spin,
                                   top.position.y() / scatter.position,
                                   top.velocity.y() / scatter.velocity, axis.x() / scatter.tilt)
                        .square();
            }
            VERIFY_NEAR(((squares / rounds).sqrt() - 1).abs().maxCoeff(), 0, within);
        }
    }

    void noRoundStartsInsideTheFloorTheWallOrAnotherTop() {
        Scene scene = test::quickMatch();
        test::addPlayer(scene, {-0.04, 0.051}, 600);
        test::addPlayer(scene, {0, -0.134}, 600);
        scene.tops[1].position.z() -= 0.002;
        scene.match->scatter = {.position = 0.02, .tilt = 0.2};
        for (int round = 1; round <= 60; ++round) {
            const Scene drawn = sceneOfRound(scene, round);
            const Simulation start(drawn);
            QVERIFY(start.overlapWarnings().empty());
            QCOMPARE(start.frame().world.contacts, 4);
            for (const Top& top : drawn.tops) {
                QVERIFY(top.position.head<2>().norm() < 0.15 && top.position.z() < 0.04);
                QVERIFY(top.position.y() != findById(scene.tops, top.id)->position.y());
            }
        }
    }

    void aDroppedTopKeepsItsHeightAndAFrozenOneItsPlace() {
        Scene scene = test::quickMatch();
        scene.tops[0].position.z() += 0.03;
        scene.tops[1].motion = Motion::Static;
        const Scene drawn = sceneOfRound(scene, 1);
        VERIFY_NEAR(drawn.tops[0].position.z() - setDown(drawn, drawn.tops[0]).z(), 0.03, 1e-8);
        QVERIFY(drawn.tops[1] == scene.tops[1]);
    }

    void roundsNeedAMatch() {
        QVERIFY(test::inputErrorOf([] { sceneOfRound({}, 1); }).startsWith("match: missing"));
        QVERIFY(test::inputErrorOf([] { playRound({}, 0); }).startsWith("match: missing"));
    }

    void aStoppedRoundHasNoVerdict() {
        const std::stop_source stop;
        std::stop_source(stop).request_stop();
        QVERIFY(!playRound(test::quickMatch(), 1, stop.get_token()));
    }
};

POLHODE_TEST(RoundsTest);

} // namespace polhode

#include "rounds_test.moc"
