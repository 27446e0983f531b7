#include "tests/support/clips.h"
#include "tests/support/workspace.h"

namespace polhode::test {

class VideoCommandsTest : public QObject, Workspace {
    Q_OBJECT

    const TopClip top_{.frames = 120, .startSpin = 300, .endSpin = 250, .hidden = {50, 60}};
    const ThrowClip throw_;

    Outcome run(const QString& words) const { return cli(words.split(' ')); }

    static double parameterOf(const Outcome& outcome, const QString& name) {
        return outcome.json().value("parameters")[name]["value"].toDouble();
    }

private Q_SLOTS:
    void initTestCase() {
        top_.write(folder.filePath("top.mp4").toStdString());
        throw_.write(folder.filePath("throw.mp4").toStdString());
    }

    void aSpinIsPrintedWithItsGapsAndItsDoubt() {
        const Outcome outcome = run("spin top.mp4 --disc 2:48,48,31 --to 110");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.lines().first(), "time (s),spin (rad/s),angle (rad),frame");
        QCOMPARE(outcome.lines().size(), 110);
        VERIFY_NEAR(outcome.cell(1, 0), 2 / 240.0, 1e-12);
        VERIFY_NEAR(outcome.cell(99, 1), top_.spinAt(100), 0.5);
        QVERIFY(outcome.lines()[53].endsWith(",,,54"));
        QVERIFY2(outcome.err.contains("unreadable in frames 50 to 59: the disc is not seen") &&
                     outcome.err.contains("does not settle the alias"),
                 qPrintable(outcome.err));
    }

    void aSpinOfSlowMotionIsFitted() {
        const Outcome outcome =
            run("spin top.mp4 --disc 0:48,48,31 --fps 480 --near 3500 -o spin.csv");
        QVERIFY(outcome.status == 0 && !outcome.err.contains("alias"));
        const Outcome fit = run("fit spin.csv");
        QVERIFY2(fit.status == 0, qPrintable(fit.err));
        QCOMPARE(fit.json()["columns"].toObject()["value"].toObject()["number"].toInt(), 2);
        VERIFY_NEAR(read("spin.csv").section('\n', 1, 1).section(',', 1, 1).toDouble(),
                    600 + 2 * pi * 480, 1);
    }

    void aPathCalibratesAThrow() {
        QCOMPARE(run("track throw.mp4 --at 6:45,103 --size 18 --scale 0,0,60,80=100cm -o path.csv")
                     .status,
                 0);
        QVERIFY(read("path.csv").startsWith("time (s),x (m),y (m),frame\n"));
        write("ball.polhode", R"({"bodies": [{"name": "ball", "position": [0.2, 0, 0.2],
            "shape": {"type": "sphere", "radius": 0.06}, "rigidbody": {"velocity": [2, 0, 3]}}]})");
        const QString start =
            "calibrate ball.polhode path.csv --channel ball.position.x,ball.position.z "
            "--vary ball.rigidbody.velocity.x --vary ball.rigidbody.velocity.z --value x";
        const Outcome outcome = run(start + " --value y --free-offset");
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        VERIFY_NEAR(parameterOf(outcome, "ball.rigidbody.velocity.x"), throw_.velocity.x(), 0.02);
        VERIFY_NEAR(parameterOf(outcome, "ball.rigidbody.velocity.z"), throw_.velocity.y(), 0.02);
        VERIFY_NEAR(outcome.json().value("offset")["value"].toDouble(1), 0, 0.003);
        QVERIFY(run(start).err.contains("a --value for each"));
    }

    void badUsageIsNamed() {
        for (const auto& [words, cause] :
             {std::pair{"spin top.mp4 --disc 48,48,30", "expected FRAME:X,Y,RADIUS"},
              {"spin top.mp4 --disc 0:48,48", "expected FRAME:X,Y,RADIUS"},
              {"spin top.mp4 --disc 120:48,48,30", "they go from 0 to 119"},
              {"spin top.mp4 --disc 9:48,48,30 --to 3", "comes before the first"},
              {"spin top.mp4 --disc 0:48,48,30 --fps 0", "--fps: must be from"},
              {"spin top.mp4 --disc 0:48,48,30 --near 3kg", "--near"},
              {"spin top.mp4 --disc 0:48,48,30 -o top.mp4", "--output"},
              {"track top.mp4 --at 0:480,48 --size 20", "outside the picture"},
              {"track top.mp4 --at 0:48,48 --size 20 --scale 1,1,1,1=1m", "must differ"},
              {"track top.mp4 --at 0:48,48 --size 20 --scale 1,1,2,2", "X1,Y1,X2,Y2=LENGTH"},
              {"track none.mp4 --at 0:48,48 --size 20", "none.mp4: cannot read the video"}}) {
            const Outcome outcome = run(words);
            QVERIFY2(outcome.status == 2 && outcome.out.isEmpty() && outcome.err.contains(cause),
                     qPrintable(words + (": " + outcome.err)));
        }
    }
};

POLHODE_TEST(VideoCommandsTest);

} // namespace polhode::test

#include "video_commands_test.moc"
