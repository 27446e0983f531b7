#include "physics/analysis/calibration.h"
#include "physics/analysis/scene_number.h"
#include "physics/core/random.h"
#include "physics/io/scene_file.h"
#include "physics/io/setting.h"
#include "physics/run/battle/set_down.h"
#include "physics/run/channels.h"
#include "physics/run/simulation/simulation.h"
#include "tests/support/input_error.h"
#include "tests/support/test.h"

namespace polhode {

class SceneCalibrationTest : public QObject {
    Q_OBJECT

    using Settings = std::vector<std::string>;

    static Scene changed(const Scene& scene, const Settings& settings) {
        Scene edited = scene;
        for (const std::string& setting : settings) {
            applySetting(edited, setting);
        }
        keepTopsDown(scene, edited);
        return edited;
    }

    static Scene topOnTable(const Settings& settings = {}) {
        return changed(parseScene(R"({"world": {"air_density": 1.2},
            "bodies": [{"name": "table", "shape": {"type": "plane"}}],
            "tops": [{"name": "top", "spin": 600, "tilt": 0.03, "position": [0, 0, 1e-5],
                      "driver": {"patch_radius": 0.001}, "layer": {"spin_drag": 0.3}}]})"),
                       settings);
    }

    static Scene thrownBall(const Settings& settings = {}) {
        return changed(parseScene(R"({"bodies": [
            {"name": "ball", "shape": {"type": "sphere", "radius": 0.1}, "rigidbody": {}}]})"),
                       settings);
    }

    static CalibrationPlan planFor(const Scene& truth, std::string_view channel, int count,
                                   double span, double noise, const Settings& paths) {
        CalibrationPlan plan;
        Random random{count};
        for (const Channel& each : parseChannels(truth, channel)) {
            Simulation simulation(truth);
            Series& data = plan.targets.emplace_back(CalibrationTarget{each}).data;
            for (int i = 0; i < count; ++i) {
                const double time = span * i / count;
                data.add(time,
                         readChannel(simulation.sample(time), each) + noise * random.normal());
            }
        }
        for (const std::string& path : paths) {
            plan.unknowns.push_back({path});
        }
        return plan;
    }

    static QString warningsOf(const Calibration& found) {
        QString text;
        for (const std::string& warning : found.warnings) {
            text += QString::fromStdString(warning);
        }
        return text;
    }

    static void verifyFound(const Calibration& found, const Scene& truth, double share) {
        QCOMPARE(warningsOf(found), "");
        QVERIFY(found.converged);
        for (const Estimate& estimate : found.estimates) {
            const double value = findNumber(truth, estimate.path).value;
            VERIFY_NEAR(estimate.value, value, 3.5 * estimate.error);
            VERIFY_NEAR(estimate.error, 0, share * std::abs(value));
            QCOMPARE(findNumber(found.tuned, estimate.path).value, estimate.value);
        }
    }

    const Settings losses_{"top.driver.patch_radius", "top.layer.spin_drag", "top.spin"};

private Q_SLOTS:
    void aTachometerCurveGivesTipAirAndLaunch() {
        const Scene truth = topOnTable();
        CalibrationPlan plan = planFor(truth, "top.spin", 120, 12, 0.5, losses_);
        plan.targets[0].data.y[30] /= 2;
        plan.targets[0].data.y[31] /= 3;
        const Scene guess =
            topOnTable({"top.spin=800", "top.driver.patch_radius=3e-4", "top.layer.spin_drag=0"});
        const Calibration found = calibrate(guess, plan, {});
        verifyFound(found, truth, 0.05);
        QCOMPARE(found.outliers, (std::vector<std::size_t>{30, 31}));
        VERIFY_NEAR(found.rms, 0.5, 0.1);
    }

    void aGuessThatFallsTooSoonIsMended() {
        const Scene truth = topOnTable();
        const CalibrationPlan plan = planFor(truth, "top.spin", 100, 8, 0.5, losses_);
        verifyFound(calibrate(topOnTable({"top.spin=250", "top.layer.spin_drag=4"}), plan, {}),
                    truth, 0.1);
    }

    void frictionAndPatchAreNamedAsConfused() {
        const CalibrationPlan plan =
            planFor(topOnTable({"top.tilt=0"}), "top.spin", 60, 3, 0.05,
                    {"top.driver.friction", "top.driver.patch_radius", "top.spin"});
        const Calibration found =
            calibrate(topOnTable({"top.tilt=0", "top.driver.patch_radius=2 mm"}), plan, {});
        QCOMPARE(found.warnings.size(), 1);
        QVERIFY(warningsOf(found).startsWith(
            "The data cannot tell top.driver.friction from top.driver.patch_radius"));
        QVERIFY(found.estimates[0].error > found.estimates[0].value);
        VERIFY_NEAR(found.estimates[2].value, 600, 0.1);
        VERIFY_NEAR(found.rms, 0.05, 0.015);
    }

    void aDerivedDefaultIsTunedAndTheTopStaysDown() {
        const Scene truth = topOnTable({"top.driver.tip_radius=2 mm", "top.tilt=0.3"});
        const CalibrationPlan plan =
            planFor(truth, "top.position.x", 50, 0.2, 1e-6, {"top.driver.tip_radius"});
        const Calibration found = calibrate(topOnTable({"top.tilt=0.3"}), plan, {});
        verifyFound(found, truth, 0.01);
        const Top& top = found.tuned.tops.front();
        VERIFY_NEAR(top.position.z(), setDown(found.tuned, top).z(), 1e-8);
    }

    void aSwingIsFoundFromOutOfStep() {
        const Scene truth = parseScene(R"({"bodies": [{"name": "bob", "position": [0.1, 0, -0.3],
            "shape": {"type": "sphere", "radius": 0.01}, "rigidbody": {}}],
            "joints": [{"name": "pivot", "type": "hinge", "a": "bob", "anchor_a": [-0.1, 0, 0.3],
                        "axis": [0, 1, 0]}]})");
        const CalibrationPlan plan =
            planFor(truth, "bob.position.x", 300, 12, 1e-3, {"world.gravity.z"});
        verifyFound(calibrate(changed(truth, {"world.gravity.z=-5"}), plan, {}), truth, 0.01);
    }

    void denseDataGivesTheSameAtAnyThreadCount() {
        const Scene truth = thrownBall({"ball.rigidbody.velocity.z=-3", "world.gravity.z=-1.6"});
        const CalibrationPlan plan = planFor(truth, "ball.position.z", 20'000, 1, 0.01,
                                             {"ball.rigidbody.velocity.z", "world.gravity.z"});
        const Calibration alone = calibrate(thrownBall(), plan, {1});
        verifyFound(alone, truth, 0.01);
        const Calibration shared = calibrate(thrownBall(), plan, {3});
        QVERIFY(shared.tuned == alone.tuned && shared.curve == alone.curve);
        QCOMPARE(shared.runs, alone.runs);
    }

    void aTopThatTurnsTheOtherWayIsFollowed() {
        const Scene truth = topOnTable({"top.spin=-700"});
        const CalibrationPlan plan = planFor(truth, "top.spin", 60, 4, 0.5, {"top.spin"});
        verifyFound(calibrate(topOnTable(), plan, {}), truth, 0.01);
    }

    void severalChannelsFixALateStart_data() {
        QTest::addColumn<double>("late");
        QTest::newRow("the camera starts first") << 0.3;
        QTest::newRow("the throw starts first") << -0.2;
        QTest::newRow("a clock of its own") << 4000.0;
    }

    void severalChannelsFixALateStart() {
        QFETCH(double, late);
        const Settings paths{"ball.rigidbody.velocity.x", "ball.rigidbody.velocity.z"};
        const Scene truth = thrownBall({paths[0] + "=2", paths[1] + "=5"});
        CalibrationPlan plan =
            planFor(truth, "ball.position.x,ball.position.z,ball.speed", 60, 1, 0.002, paths);
        plan.freeOffset = true;
        for (CalibrationTarget& target : plan.targets) {
            target.data = within(target.data, 0.2, 1);
            for (double& time : target.data.x) {
                time += late;
            }
        }
        plan.targets[1].data = within(plan.targets[1].data, late + 0.3, infinity);
        const Calibration found =
            calibrate(thrownBall({paths[0] + "=1", paths[1] + "=4"}), plan, {});
        verifyFound(found, truth, 0.01);
        VERIFY_NEAR(found.offset->value, -late, 3 * found.offset->error);
        QVERIFY(found.offset->error < 1e-3);
        QCOMPARE(found.curve.size(), plan.pointCount());
        VERIFY_NEAR(found.curve.back(), plan.targets.back().data.y.back(), 0.01);
    }

    /// A mean of 20 neighbours has less scatter, but tells no more.
    void smoothedNoiseDoesNotShrinkTheErrors() {
        const CalibrationPlan raw =
            planFor(thrownBall(), "ball.position.z", 2000, 1, 0.01, {"world.gravity.z"});
        const CalibrationPlan exact =
            planFor(thrownBall(), "ball.position.z", 2000, 1, 0, {"world.gravity.z"});
        CalibrationPlan smoothed = exact;
        for (std::size_t i = 0; i < 2000; ++i) {
            for (std::size_t k = i; k < i + 20; ++k) {
                smoothed.targets[0].data.y[i] +=
                    (raw.targets[0].data.y[k % 2000] - exact.targets[0].data.y[k % 2000]) / 20;
            }
        }
        const auto errorOf = [](const CalibrationPlan& plan) {
            return calibrate(thrownBall(), plan, {}).estimates[0].error;
        };
        VERIFY_NEAR(errorOf(smoothed) / errorOf(raw), 1, 0.35);
    }

    void limitsHoldAndIdlePropertiesAreNamed() {
        CalibrationPlan plan = planFor(thrownBall(), "ball.position.z", 30, 1, 0.01,
                                       {"world.gravity.z", "ball.material.friction"});
        plan.unknowns[0] = {"world.gravity.z", -9, -2};
        const Calibration found = calibrate(thrownBall({"world.gravity.z=0"}), plan, {});
        QVERIFY(found.estimates[0].atBound && found.estimates[0].value == -9);
        QCOMPARE(found.estimates[1].error, infinity);
        QVERIFY(warningsOf(found).contains("world.gravity.z ended at its limit"));
        QVERIFY(warningsOf(found).contains("does not fix ball.material.friction"));
    }

    void aStopGivesTheBestSoFar() {
        const CalibrationPlan plan =
            planFor(thrownBall(), "ball.position.z", 30, 1, 0.01, {"world.gravity.z"});
        const Scene guess = thrownBall({"world.gravity.z=-0.1"});
        std::stop_source stop;
        Calibration reported;
        const Calibration found =
            calibrate(guess, plan, {1, stop.get_token()}, [&](const Calibration& sofar) {
                reported = sofar;
                stop.request_stop();
            });
        QVERIFY(!found.converged && found.tuned == reported.tuned);
        QVERIFY(found.estimates[0].value < -0.1 && found.estimates[0].value > -9);
        QVERIFY(calibrate(guess, plan, {1, stop.get_token()}).tuned == guess);
    }

    void whatCannotBeTunedIsRefusedByName() {
        const auto refusal = [](const Settings& paths, double start = 0) {
            CalibrationPlan plan = planFor(topOnTable(), "top.spin", 5, 0.01, 0, paths);
            plan.targets[0].data.x.front() = start;
            return test::inputErrorOf([&] { calibrate(topOnTable(), plan, {}); });
        };
        QVERIFY(refusal({"top.layer.blades"}).startsWith("top.layer.blades: is a whole number"));
        QCOMPARE(refusal({"top.driver.tip"}), "top.driver.tip: is not a number");
        QVERIFY(refusal({"top.velocity"}).startsWith("top.velocity: is not one number"));
        QCOMPARE(refusal({"top.spin", "top.spin"}), "top.spin: is varied twice");
        QVERIFY(refusal({"top.spin"}, -1).startsWith("the data starts at -1 s"));
    }
};

POLHODE_TEST(SceneCalibrationTest);

} // namespace polhode

#include "calibration_test.moc"
