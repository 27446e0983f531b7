#include "tests/support/test.h"

#include <QDir>
#include <QGuiApplication>
#include <QImage>
#include <QProcess>
#include <QTemporaryDir>

namespace polhode::ui {

/// The `polhode` program's command line.
class ProgramTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    QProcess program_;

    int exitCodeOf(const QStringList& arguments) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_CONFIG_HOME", folder_.path());
        environment.insert("XDG_DATA_HOME", folder_.path());
        program_.setProcessEnvironment(environment);
        program_.setWorkingDirectory(folder_.path());
        program_.start(POLHODE_WINDOW, arguments);
        const bool ended = program_.waitForFinished(-1);
        return ended && program_.exitStatus() == QProcess::NormalExit ? program_.exitCode() : -1;
    }

private Q_SLOTS:
    void badInputIsOneLineAndExit2_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QByteArray>("culprit");
        QTest::newRow("file") << QStringList{"missing.polhode"} << QByteArray("missing.polhode");
        QTest::newRow("example") << QStringList{"example:nope"} << QByteArray("nope");
        QTest::newRow("time") << QStringList{"--at", "-1"} << QByteArray("--at");
        QTest::newRow("option") << QStringList{"--colour"} << QByteArray("--colour");
    }

    void badInputIsOneLineAndExit2() {
        QFETCH(QStringList, arguments);
        QFETCH(QByteArray, culprit);
        QCOMPARE(exitCodeOf(arguments), 2);
        const QByteArray message = program_.readAllStandardError();
        QCOMPARE(message.count('\n'), 1);
        QVERIFY2(message.contains(culprit), message);
    }

    void helpHasExamples() {
        QCOMPARE(exitCodeOf({"--help"}), 0);
        QVERIFY(program_.readAllStandardOutput().contains("polhode example:spin-decay --at"));
    }

    void aScreenshotShowsTheTimeAskedFor() {
        QCOMPARE(exitCodeOf({"example:spin-decay", "--at", "0", "--screenshot", "start.png"}), 0);
        QCOMPARE(exitCodeOf({"example:spin-decay", "--at", "2", "--screenshot", "later.png"}), 0);
        const QImage start(folder_.filePath("start.png"));
        const QImage later(folder_.filePath("later.png"));
        QCOMPARE(start.size(), QSize(1280, 720) * qApp->devicePixelRatio());
        const QRect middle(start.rect().center() - QPoint(250, 200), QSize(400, 250));
        QVERIFY(start.copy(middle) != later.copy(middle));
        QVERIFY(!QDir(folder_.filePath("Polhode")).exists());
    }
};

POLHODE_TEST(ProgramTest);

} // namespace polhode::ui

#include "program_test.moc"
