#include "physics/core/error.h"
#include "tests/support/test.h"
#include "tests/support/written_scenes.h"

namespace polhode {

/// Formulas of the time and of channels, in each place where they act.
class LiveFormulaTest : public QObject {
    Q_OBJECT

    static Scene pushedBy(const std::string& formula, std::string_view own = "") {
        return test::inSpace(
            test::ballText("a", "0, 0, 0", own),
            fmt::format(R"("forces": [{{"name": "f", "body": "a", "force": ["{}", 0, 0]}}])",
                        formula));
    }

private Q_SLOTS:
    void aFlipByPlaceIsLocated() {
        // A wall of 100 N beyond 0.1234 m turns it round in 0.04 s.
        const Frame frame =
            Simulation(pushedBy("=if(a.position.x > 0.1234, -100, 0)", R"("velocity": [2, 0, 0])"))
                .sample(0.2);
        VERIFY_NEAR(test::read(frame, "a.velocity.x"), -2, 2e-3);
        VERIFY_NEAR(test::read(frame, "a.position.x"), 0.1234 - 2 * (0.2 - 0.0617 - 0.04), 2e-4);
    }

    void pulsesShorterThanATickAllCount() {
        VERIFY_NEAR(
            test::read(Simulation(pushedBy("=if(mod(t, 0.7 ms) < 0.1 ms, 7, 0)")).sample(0.7),
                       "a.velocity.x"),
            0.7, 1e-4);
    }

    void dryFrictionByFormulaStopsItWithoutStalling() {
        const Frame frame =
            Simulation(pushedBy("=-2*sign(a.velocity.x)", R"("velocity": [1, 0, 0])")).sample(1);
        VERIFY_NEAR(test::read(frame, "a.position.x"), 0.25, 1e-3);
        VERIFY_NEAR(frame.world.residual(), 0, 1e-9);
    }

    void aFastDriveAndAStiffDamperGetTheirSteps() {
        VERIFY_NEAR(
            test::read(Simulation(pushedBy("=9000*cos(9000*t)")).sample(0.01), "a.velocity.x"),
            std::sin(90), 1e-3);
        VERIFY_NEAR(
            test::read(Simulation(pushedBy("=-5000*a.velocity.x", R"("velocity": [1, 0, 0])"))
                           .sample(0.01),
                       "a.position.x"),
            2e-4, 1e-7);
    }

    void aFormulaCouplesBodiesThatAreFarApart() {
        const Scene scene = test::inSpace(
            test::ballText("a", "1, 0, 0") + ',' + test::ballText("b", "0, 50, 0"),
            R"=("forces": [{"name": "f", "body": "a", "force": ["=-8*(a.position.x - b.position.x)", 0, 0]},
            {"name": "r", "body": "b", "force": ["=8*(a.position.x - b.position.x)", 0, 0]}])=");
        const Frame frame = Simulation(scene).sample(3);
        VERIFY_NEAR(test::read(frame, "a.position.x"), (1 + std::cos(12)) / 2, 1e-5);
        VERIFY_NEAR(frame.world.momentum.x(), 0, 1e-12);
    }

    void aServoFindsItsAngleOverManyTurns() {
        const Scene scene = test::inSpace(test::ballText("a"),
                                          R"=("joints": [{"name": "h", "type": "hinge", "a": "a",
        "motor": {"speed": "=4*(20 - h.angle)"}}])=");
        VERIFY_NEAR(test::read(Simulation(scene).sample(0.5), "h.angle"), 20 * (1 - std::exp(-2)),
                    1e-3);
        VERIFY_NEAR(test::read(Simulation(test::with(scene, {"world.accuracy=fast"})).sample(0.5),
                               "h.angle"),
                    20 * (1 - std::exp(-2)), 0.05);
    }

    void aRestLengthThatJumpsBooksItsWork() {
        const Scene scene = test::inSpace(test::ballText("a", "1, 0, 0"),
                                          R"=("joints": [{"name": "s", "type": "spring", "a": "a",
        "stiffness": 100, "rest_length": "=if(t < 0.3, 1, 0.8)"}])=");
        const Frame frame = Simulation(scene).sample(1);
        VERIFY_NEAR(test::read(frame, "a.position.x"), 0.8 + 0.2 * std::cos(7), 1e-5);
        VERIFY_NEAR(frame.world.ledger.drive(), 2, 1e-4);
        VERIFY_NEAR(frame.world.elastic, 2 * square(std::cos(7)), 1e-4);
        VERIFY_NEAR(test::read(frame, "s.force"), 20 * std::cos(7), 1e-3);
        VERIFY_NEAR(frame.world.residual(), 0, 1e-9);
    }

    void aShakenTableThrowsItsLoadOffAboveOneG() {
        for (const auto& [acceleration, flies] : {std::pair(9.0, false), {12.0, true}}) {
            Simulation run(parseScene(fmt::format(R"=({{"bodies": [
            {{"name": "table", "shape": {{"type": "box", "size": [1, 1, 0.1]}},
             "rigidbody": {{"motion": "kinematic", "velocity": [0, 0, "={}/30*sin(30*t)"]}}}},
            {{"name": "load", "shape": {{"type": "sphere", "radius": 0.05}}, "position": [0, 0, 0.1], "rigidbody": {{}}}}]}})=",
                                                  acceleration)));
            double gap = 0;
            for (int i = 1; i <= 50; ++i) {
                const Frame frame = run.sample(0.01 * i);
                gap = std::max(gap, test::read(frame, "load.position.z") -
                                        test::read(frame, "table.position.z") - 0.1);
                VERIFY_NEAR(frame.world.residual(), 0, 1e-4);
            }
            QCOMPARE(gap > 1e-5, flies);
        }
    }

    void aSoftBodyFollowsALiveForce() {
        const Scene scene = test::inSpace(
            "", R"=("soft_bodies": [{"name": "s", "type": "lattice", "size": [0.1, 0.1, 0.1],
            "nodes": [2, 2, 2], "mass": 2, "stiffness": 1e4}], "forces": [{"name": "f", "body": "s", "force": ["=6*cos(3*t)", 0, 0]}])=");
        VERIFY_NEAR(test::read(Simulation(scene).sample(1), "s.velocity.x"), std::sin(3), 1e-5);
    }

    void aGustStartsAtItsMoment() {
        const auto speedAt = [](const char* wind, double time) {
            return test::read(
                Simulation(
                    test::inSpace(test::ballText("a"), "",
                                  fmt::format(R"("air_density": 500, "wind": [{}, 0, 0])", wind)))
                    .sample(time),
                "a.speed");
        };
        VERIFY_NEAR(speedAt(R"=("=if(t < 1.0005, 0, 10)")=", 1.5005), speedAt("10", 0.5), 1e-5);
    }

    void aFormulaThatStopsBeingFiniteIsNamed() {
        QString message;
        try {
            Simulation(pushedBy("=2*sqrt(1 - t/1 s)")).sample(2);
        } catch (const DivergenceError& error) {
            message = error.what();
        }
        QVERIFY2(message.contains("f.force.x") && message.contains("1.000"), qPrintable(message));
    }

    void aParameterActsFromWhenItIsChangedAndACopyGoesOnAlike() {
        const Scene scene =
            test::inSpace(test::ballText("a"), R"=("parameters": [{"name": "k", "value": 1}],
        "forces": [{"name": "f", "body": "a", "force": ["=k*2*t", 0, 0]}])=");
        Simulation run(scene);
        run.sample(1);
        run.apply(ReplaceScene{std::make_shared<const Scene>(test::with(scene, {"k.value=3"}))});
        Simulation copy = run;
        const Frame frame = run.sample(2);
        VERIFY_NEAR(frame.bodies[0].velocity.x(), 1 + 3 * 3, 1e-9);
        QVERIFY(copy.sample(2).bodies == frame.bodies);
    }
};

POLHODE_TEST(LiveFormulaTest);

} // namespace polhode

#include "live_formula_test.moc"
