#include "physics/io/scene_file.h"
#include "physics/io/setting.h"
#include "physics/run/channels.h"
#include "physics/run/replay/playback.h"
#include "physics/scene/formula/formulas.h"
#include "physics/scene/things.h"
#include "tests/support/input_error.h"
#include "tests/support/test.h"
#include "tests/support/written_scenes.h"

#include <fmt/format.h>

namespace polhode {

/// Instruments and the stop, against closed forms.
class WatchTest : public QObject {
    Q_OBJECT

    /// A ball of radius 0.1 falls at g = 10 from z = 2, through a level gate at z = 1.
    static Scene drop(const std::vector<std::string>& settings = {}) {
        Scene scene =
            parseScene(R"({"world": {"gravity": [0, 0, -10], "restitution_mix": "max"}, "bodies": [
            {"name": "floor", "shape": {"type": "plane"}, "material": {"restitution": 1, "friction": 0}},
            {"name": "ball", "shape": {"type": "sphere", "radius": 0.1}, "position": [0, 0, 2], "rigidbody": {"mass": 1}}],
            "instruments": [
            {"name": "gate", "type": "light_gate", "anchor_a": [-0.5, 0, 1], "anchor_b": [0.5, 0, 1]},
            {"name": "rule", "type": "ruler", "anchor_a": [3, 0, 0], "b": "ball"},
            {"name": "dial", "type": "protractor", "anchor_a": [-1, 0, 0], "b": "ball"},
            {"name": "slope", "type": "grid", "anchor_b": [4, 0, 3], "c": "ball"}]})");
        applySettings(scene, settings, {});
        return scene;
    }

    static double fallTime(double height) { return std::sqrt(height / 5); }

    static void playOut(Playback& playback) {
        playback.play();
        while (!playback.isPaused() && playback.frame().time < 3) {
            playback.elapse(0.01);
            while (playback.advance()) {
            }
        }
    }

private Q_SLOTS:
    void aRulerAProtractorAndAGridFollowTheBall() {
        const Frame frame = Simulation(drop()).sample(0.2);
        VERIFY_NEAR(test::read(frame, "rule.length"), std::hypot(3, 1.8), 1e-12);
        VERIFY_NEAR(test::read(frame, "rule.offset.x"), -3, 1e-12);
        VERIFY_NEAR(test::read(frame, "dial.angle"), std::atan(1.8), 1e-12);
        VERIFY_NEAR(test::read(frame, "slope.position.y"), 0.8 * 1.8, 1e-12);
        VERIFY_NEAR(test::read(frame, "slope.velocity.x"), -0.6 * 2, 1e-12);
        VERIFY_NEAR(test::read(frame, "slope.acceleration.y"), -8, 1e-9);
    }

    void anInstrumentThatIsAddedLaterReadsEarlierSamples() {
        Scene bare = drop();
        bare.instruments.clear();
        const Frame frame = Simulation(bare).sample(0.2);
        VERIFY_NEAR(readChannel(frame, parseChannels(drop(), "rule.offset.z").at(0), drop()), 1.8,
                    1e-12);
    }

    void aGateTimesEachPassage() {
        Simulation simulation(drop());
        QVERIFY(std::isnan(test::read(simulation.sample(0.4), "gate.time")));
        // Between the entry and the next tick.
        const Frame within = simulation.sample(fallTime(0.9) + 1e-5);
        QCOMPARE(test::read(within, "gate.blocked"), 1);
        VERIFY_NEAR(test::read(within, "gate.time"), fallTime(0.9), 1e-10);
        VERIFY_NEAR(test::read(within, "gate.speed"), 10 * fallTime(0.9), 1e-9);
        const Frame later = simulation.sample(1.8);
        QCOMPARE(test::read(later, "gate.count"), 3);
        QCOMPARE(test::read(later, "gate.blocked"), 0);
        VERIFY_NEAR(test::read(later, "gate.duration"), fallTime(1.1) - fallTime(0.9), 1e-7);
        VERIFY_NEAR(test::read(later, "gate.period"), 2 * fallTime(1.9), 1e-7);
    }

    void aGateSeesWhatCrossesItWithinOneTickAndNothingThatGoesBy() {
        for (const double aside : {0.0, 0.59, 0.61}) {
            const Frame frame =
                Simulation(
                    drop({"world.gravity=[0,0,0]", "ball.rigidbody.velocity.z=-700",
                          "floor.position.z=-100", fmt::format("ball.position.x={}", aside)}))
                    .sample(0.01);
            QCOMPARE(test::read(frame, "gate.count"), aside < 0.6 ? 1 : 0);
            QVERIFY(aside > 0.6 ||
                    std::abs(test::read(frame, "gate.duration") - 0.2 / 700) < 1e-11);
        }
    }

    void watchingChangesNoMotion() {
        for (const char* accuracy : {"world.accuracy=standard", "world.accuracy=fast"}) {
            Scene bare = drop({accuracy});
            bare.instruments.clear();
            QVERIFY(Simulation(bare).sample(2).bodies ==
                    Simulation(drop({accuracy, "world.stop_when==ball.velocity.z > 0"}))
                        .sample(2)
                        .bodies);
        }
    }

    void theStopIsAtTheMomentThatItTurnsTrue_data() {
        QTest::addColumn<QString>("formula");
        QTest::addColumn<double>("time");
        QTest::newRow("a height") << "ball.position.z < 0.5" << fallTime(1.5);
        QTest::newRow("an impact") << "ball.velocity.z > 0" << fallTime(1.9);
        QTest::newRow("a window within one tick")
            << "ball.position.z < 0.5 and ball.position.z > 0.4999" << fallTime(1.5);
        QTest::newRow("a gate") << "gate.count >= 1" << fallTime(0.9);
        QTest::newRow("a gate with no reading yet") << "gate.speed > 1" << fallTime(0.9);
        QTest::newRow("a tick") << "t > 0.3" << 0.3;
        QTest::newRow("the start") << "ball.position.z > 1" << 0.0;
    }

    void theStopIsAtTheMomentThatItTurnsTrue() {
        QFETCH(QString, formula);
        QFETCH(double, time);
        const Frame frame =
            Simulation(drop({"world.stop_when==" + formula.toStdString()})).sample(5, Stops::Heed);
        QVERIFY(frame.isStop);
        // The step itself places an impact only to a tenth of a micrometre.
        const double within = formula.contains("velocity") ? 1e-7 : 1e-10;
        VERIFY_NEAR(frame.time, time, within);
        VERIFY_NEAR(frame.bodies[1].pose.position.z(), 2 - 5 * square(time), 10 * within);
    }

    void aStopJustAfterATickHasItsForces() {
        const Frame frame = Simulation(drop({"ball.position.z=0.1", "world.stop_when==t > 0.3"}))
                                .sample(1, Stops::Heed);
        QCOMPARE(frame.time, 0.3);
        VERIFY_NEAR(test::read(frame, "ball.contact.normal_force"), 10, 1e-6);
    }

    void playingPausesAtEachStopAndGoesOn() {
        for (const double speed : {1.0, 0.1}) {
            Playback playback{Simulation(drop({"world.stop_when==ball.position.z < 0.5"}))};
            playback.setSpeed(speed);
            for (const double time : {fallTime(1.5), fallTime(1.5) + 2 * fallTime(1.9)}) {
                playOut(playback);
                QVERIFY(playback.frame().isStop);
                VERIFY_NEAR(playback.frame().time, time, 1e-7);
            }
            playback.seek(0.1);
            playOut(playback);
            VERIFY_NEAR(playback.frame().time, fallTime(1.5), 1e-9);
        }
    }

    void aStopMustBeACondition() {
        QVERIFY(
            test::inputErrorOf([] { drop({"world.stop_when=5"}); }).contains("must be a formula"));
        QVERIFY(test::inputErrorOf([] { drop({"world.stop_when==ball.speed"}); }).contains("m/s"));
    }

    void deletingABodyTakesItsInstrumentsAndLabels() {
        Scene scene = drop();
        scene.instruments.push_back(
            {.id = nextId(scene), .name = "tag", .type = InstrumentType::Label, .constant = 0});
        setFormula(scene, {scene.instruments.back().id, "formula", 0, "=2*rule.length"});
        settleFormulas(scene);
        QCOMPARE(scene.instruments.back().dimension, Dimension::Length);
        removeThings(scene, {scene.bodies[1].id});
        QCOMPARE(scene.instruments.size(), 1U);
        QVERIFY(scene.formulas.empty());
    }
};

POLHODE_TEST(WatchTest);

} // namespace polhode

#include "watch_test.moc"
