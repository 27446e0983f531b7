#include "physics/run/replay/playback.h"
#include "tests/support/replays.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"

#include <random>

namespace polhode {

class PlaybackTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void samplesDoNotDependOnThePace() {
        std::mt19937 random(7);
        std::uniform_real_distribution<double> unit;
        Playback playback{Simulation(test::ballAndBrick())};
        while (playback.frame().time < 1) {
            playback.setSpeed(std::pow(10, 4 * unit(random) - 3));
            if (unit(random) < 0.2) {
                playback.step();
            } else {
                playback.play();
            }
            playback.elapse(0.02 * unit(random));
            test::catchUp(playback);
        }
        const std::vector<Frame> samples = playback.takeSamples();
        QVERIFY(samples.size() > 100);
        QVERIFY(test::areSamplesOf(samples, test::ballAndBrick()));
    }

    void slowMotionShowsStatesBetweenTicks() {
        Playback playback{Simulation(test::ballAndBrick())};
        playback.setSpeed(0.001);
        playback.play();
        for (int frame = 1; frame <= 100; ++frame) {
            playback.elapse(0.016);
            test::catchUp(playback);
            VERIFY_NEAR(playback.frame().time, frame * 16e-6, 1e-15);
            VERIFY_NEAR(playback.frame().bodies[1].pose.position.x(), frame * 16e-6, 1e-7);
        }
    }

    void aStallIsNotMadeUpByRacing() {
        Playback playback{Simulation(test::ballAndBrick())};
        playback.play();
        playback.elapse(60);
        test::catchUp(playback);
        VERIFY_NEAR(playback.frame().time, 0.1, 0.002);
    }

    void stepsAddUpOnTheGrid() {
        Playback playback{Simulation(test::ballAndBrick())};
        for (int step = 0; step < 29; ++step) {
            playback.step();
        }
        test::catchUp(playback);
        QVERIFY(playback.isPaused());
        QCOMPARE(playback.frame().time, 0.29);
        QCOMPARE(playback.takeSamples().size(), 30U);

        playback.setSpeed(0.01);
        playback.step();
        test::catchUp(playback);
        QCOMPARE(playback.frame().time, 0.291);
    }
};

POLHODE_TEST(PlaybackTest);

} // namespace polhode

#include "playback_test.moc"
