#include "physics/run/channels.h"
#include "physics/run/simulation/simulation.h"
#include "resources/examples/examples.h"
#include "tests/support/test.h"
#include "tests/ui/shell/user.h"

namespace polhode::ui {

class ExamplesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyExampleOpensAndRuns() {
        test::User user;
        QVERIFY(user.sitDown());
        for (const Example& example : examples()) {
            user.window.load(QString::fromStdString("example:" + example.name));
            QVERIFY2(!user.document.scene().notes.empty(), example.name.c_str());
            user.document.run().runTo(0.05);
            QVERIFY2(user.settle(), example.name.c_str());
            QCOMPARE(user.document.run().frame()->time, 0.05);
            QVERIFY(!user.window.screenshot().isNull());
        }
    }

    void oppositeSpinsEvenOut() {
        const Frame frame = Simulation(openScene("example:opposite-spins")).sample(10);
        const double left = frame.bodies.at(2).angularVelocity.z();
        QVERIFY(left > 400);
        VERIFY_NEAR(frame.bodies.at(3).angularVelocity.z(), -left, 0.05 * left);
    }

    void theNotesPredictWhatHappens_data() {
        QTest::addColumn<QString>("example");
        QTest::addColumn<QString>("channel");
        QTest::addColumn<double>("time");
        QTest::addColumn<double>("expected");
        const auto row = [](const char* example, const char* channel, double time, double value) {
            QTest::addRow("%s %s", example, channel) << example << channel << time << value;
        };
        row("blocks", "slides.speed", 1, 1.479);
        row("rolling-race", "ice.speed", 1, 1.365);
        row("rolling-race", "ball.speed", 1, 0.975);
        row("rolling-race", "cylinder.speed", 1, 0.910);
        row("rolling-race", "hoop.speed", 1, 0.683);
        row("atwood-machine", "light.speed", 1, 0.467);
        row("atwood-machine", "rope.force", 1, 10.28);
        row("mass-on-a-spring", "free.position.z", 0.993, 0.18);
        row("resonance", "mass.position.x", 40.25 * pi / 5, 0.375);
        row("keplers-ellipse", "planet.position.x", 2.992, 1);
        row("keplers-ellipse", "sweep.value", 1.5, 0.3);
        row("three-bodies", "blue.position.x", 6.326, 0.97);
        row("crossed-fields", "charge.position.x", 0.6283, 0.25 * 0.6283);
        row("gear-train", "first.spin", 1, 0.808);
        row("gear-train", "small.spin", 1, 1.212);
        row("capsizing-boat", "steady.position.z", 15, 0.262);
    }

    void theNotesPredictWhatHappens() {
        QFETCH(QString, example);
        QFETCH(QString, channel);
        QFETCH(double, time);
        QFETCH(double, expected);
        const Scene scene = openScene("example:" + example.toStdString());
        const Frame frame = Simulation(scene).sample(time);
        const double value = readChannel(frame, parseChannels(scene, channel.toStdString()).at(0));
        VERIFY_NEAR(value, expected, 1e-3 * expected);
    }
};

POLHODE_TEST(ExamplesTest);

} // namespace polhode::ui

#include "examples_test.moc"
