#include "tests/support/workspace.h"
#include "ui/video_files/video_reader.h"

#include <QDir>
#include <QGuiApplication>
#include <QImage>

namespace polhode::ui {

/// The `polhode` program's command line.
class ProgramTest : public QObject, test::Workspace {
    Q_OBJECT

    test::Outcome window(const QStringList& arguments) const {
        return launch(POLHODE_WINDOW, arguments);
    }

private Q_SLOTS:
    void badInputIsOneLineAndExit2_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QByteArray>("culprit");
        QTest::newRow("file") << QStringList{"missing.polhode"} << QByteArray("missing.polhode");
        QTest::newRow("example") << QStringList{"example:nope"} << QByteArray("nope");
        QTest::newRow("time") << QStringList{"--at", "-1"} << QByteArray("--at");
        QTest::newRow("movie") << QStringList{"--movie", "a.mp4"} << QByteArray("--until");
        QTest::newRow("span") << QStringList{"--movie", "a.mp4", "--until", "-1"}
                              << QByteArray("--movie");
        QTest::newRow("option") << QStringList{"--colour"} << QByteArray("--colour");
    }

    void badInputIsOneLineAndExit2() {
        QFETCH(QStringList, arguments);
        QFETCH(QByteArray, culprit);
        const test::Outcome run = window(arguments);
        QCOMPARE(run.status, 2);
        QCOMPARE(run.err.count('\n'), 1);
        QVERIFY2(run.err.contains(culprit), qPrintable(run.err));
    }

    void aMovieHasAFrameAtEachEnd() {
        const test::Outcome run = window({"example:newtons-cradle", "--movie", "cradle.mp4",
                                          "--until", "0.29", "--fps", "100", "--size", "160x90"});
        QVERIFY2(run.status == 0, qPrintable(run.err));
        const VideoReader movie(folder.filePath("cradle.mp4").toStdString());
        QCOMPARE(movie.frameCount(), 30);
        QCOMPARE(movie.width(), 160);
    }

    void helpHasExamples() {
        const test::Outcome run = window({"--help"});
        QCOMPARE(run.status, 0);
        QVERIFY(run.out.contains("polhode example:spin-decay --at"));
    }

    void withNoOpenGlTheRestStillWorks() {
        for (const char* setting : {"QT_XCB_GL_INTEGRATION=none", "MESA_GL_VERSION_OVERRIDE=2.1",
                                    "QT_QPA_PLATFORM=offscreen"}) {
            QFile::remove(folder.filePath("plain.png"));
            const test::Outcome run = launch(
                "env", {setting, POLHODE_WINDOW, "--at", "0.1", "--screenshot", "plain.png"});
            QVERIFY2(run.status == 0, qPrintable(setting + (": " + run.err)));
            QVERIFY(!QImage(folder.filePath("plain.png")).isNull());
        }
    }

    void aScreenshotShowsTheTimeAskedFor() {
        QCOMPARE(window({"example:spin-decay", "--at", "0", "--screenshot", "start.png"}).status,
                 0);
        QCOMPARE(window({"example:spin-decay", "--at", "2", "--screenshot", "later.png"}).status,
                 0);
        const QImage start(folder.filePath("start.png"));
        const QImage later(folder.filePath("later.png"));
        QCOMPARE(start.size(), QSize(1280, 720) * qApp->devicePixelRatio());
        const QRect middle(start.rect().center() - QPoint(250, 200), QSize(400, 250));
        QVERIFY(start.copy(middle) != later.copy(middle));
        QVERIFY(!QDir(folder.filePath("Polhode")).exists());
    }
};

POLHODE_TEST(ProgramTest);

} // namespace polhode::ui

#include "program_test.moc"
