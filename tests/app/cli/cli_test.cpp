#include "physics/core/math.h"
#include "tests/support/test.h"

#include <QProcess>
#include <QTemporaryDir>

namespace polhode {

class CliTest : public QObject {
    Q_OBJECT

    struct Outcome {
        int status;
        QString out;
        QString err;

        QStringList lines() const { return out.split('\n', Qt::SkipEmptyParts); }
        double lastCell() const { return lines().last().section(',', -1).toDouble(); }
    };

    Outcome cli(const QStringList& arguments, const QString& standardOutput = {}) const {
        constexpr int patienceMs = 120'000;
        QProcess process;
        process.setWorkingDirectory(folder_.path());
        if (!standardOutput.isEmpty()) {
            process.setStandardOutputFile(standardOutput);
        }
        process.start(POLHODE_CLI, arguments);
        const bool exited =
            process.waitForFinished(patienceMs) && process.exitStatus() == QProcess::NormalExit;
        return {exited ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    void write(const QString& name, const QByteArray& text) const {
        QFile file(folder_.filePath(name));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(text);
    }

    QString read(const QString& name) const {
        QFile file(folder_.filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : "unreadable";
    }

    QTemporaryDir folder_;

private Q_SLOTS:
    void initTestCase() {
        write("drop.polhode", R"({"bodies": [
            {"name": "floor", "shape": {"type": "plane"}, "position": [0, 0, -1000]},
            {"name": "ball", "shape": {"type": "sphere", "radius": 0.1}, "rigidbody": {}}]})");
        write("chart.polhode", R"({"view": {"charts": [{"channels": ["world.contact"]}]}})");
        write("bad.polhode", R"({"world": {"gravty": [0, 0, 0]}})");
    }

    void rowsFallAtExactlyKOverRate() {
        const Outcome run =
            cli({"run", "drop.polhode", "--duration", "0.29", "--channels", "ball.position.z"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.err, "");
        const QStringList lines = run.lines();
        QCOMPARE(lines.size(), 31);
        QCOMPARE(lines[0], "time (s),ball.position.z (m)");
        QVERIFY(lines[8].startsWith("0.07,"));
        VERIFY_NEAR(run.lastCell(), -9.81 * square(0.29) / 2, 1e-9);
    }

    void defaultsAreTenSecondsOfTheCharts() {
        const QStringList lines = cli({"run", "drop.polhode"}).lines();
        QCOMPARE(lines.size(), 1002);
        QVERIFY(lines[0].contains("ball.spin (rad/s)") && lines[0].contains("(J)"));
    }

    void settingsTakeUnitsAndOddNames() {
        const Outcome run = cli({"run", "--set", "ball.name==a,b", "--set",
                                 "=a,b.rigidbody.angular_velocity.z=60 rpm", "drop.polhode",
                                 "--duration", "0", "--channels", "=a,b.speed,=a,b.spin"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.lines()[0], "time (s),\"'=a,b.speed (m/s)\",\"'=a,b.spin (rad/s)\"");
        QCOMPARE(run.lastCell(), 2 * pi);
    }

    void rateAndThreadsDoNotChangeTheMotion() {
        const QStringList run{"run", "example:spin-decay", "--duration", "0.2"};
        QCOMPARE(cli(run + QStringList{"--rate", "5", "--threads", "1"}).lines().last(),
                 cli(run + QStringList{"--rate", "315", "--threads", "2"}).lines().last());
    }

    void outputFileIsReplacedOnlyOnSuccess() {
        QCOMPARE(cli({"run", "drop.polhode", "--output", "out.csv"}).out, "");
        const QString expected = cli({"run", "drop.polhode"}).out;
        QCOMPARE(read("out.csv"), expected);
        QCOMPARE(cli({"run", "bad.polhode", "--output", "out.csv"}).status, 2);
        QCOMPARE(read("out.csv"), expected);
    }

    void badInputIsOneLineAndStatusTwo() {
        const std::vector<std::pair<QStringList, QString>> cases{
            {{"check", "bad.polhode"},
             "bad.polhode: world.gravty: unknown key; did you mean \"gravity\"?"},
            {{"run", "chart.polhode"},
             "chart.polhode: view.charts: world.contact: unknown channel"},
            {{"run", "absent.polhode"}, "absent.polhode: cannot read"},
            {{"run", "example:spin-decy"}, "did you mean \"spin-decay\"?"},
            {{"run", "drop.polhode", "--set", "ball.shape.radius=-1"},
             "drop.polhode: ball.shape.radius: must be above 0"},
            {{"run", "drop.polhode", "--channels", "ball.spn"}, "spn"},
            {{"run", "drop.polhode", "--rate", "0"}, "--rate"},
            {{"run", "drop.polhode", "--duration", "nan"}, "--duration"},
            {{"run", "drop.polhode", "--threads", "0"}, "--threads"},
            {{"run"}, "SCENE"},
            {{"walk"}, "walk"},
            {{}, "--help"},
        };
        for (const auto& [arguments, cause] : cases) {
            const Outcome run = cli(arguments);
            QVERIFY2(run.err.contains(cause), qPrintable(run.err));
            QCOMPARE(run.err.count('\n'), 1);
            QCOMPARE(run.out, "");
            QCOMPARE(run.status, 2);
        }
    }

    void outputThatCannotBeWrittenIsStatusOne() {
        QCOMPARE(cli({"run", "drop.polhode", "--output", "no/such/folder.csv"}).status, 1);
        const Outcome full = cli({"run", "drop.polhode"}, "/dev/full");
        QCOMPARE(full.status, 1);
        QVERIFY(full.err.contains("cannot write"));
    }

    void checkWarnsOfOverlap() {
        const Outcome run = cli({"check", "drop.polhode", "--set", "floor.position.z=0"});
        QCOMPARE(run.status, 0);
        QVERIFY2(run.err.contains("ball") && run.err.contains("floor"), qPrintable(run.err));
    }

    void everyExampleChecksCleanly() {
        const QStringList lines = cli({"examples"}).lines();
        QCOMPARE(lines.filter("spin-decay\t").size(), 1);
        for (const QString& line : lines) {
            QVERIFY(!line.section('\t', 1).isEmpty());
            const Outcome run = cli({"check", "example:" + line.section('\t', 0, 0)});
            QCOMPARE(run.err, "");
            QCOMPARE(run.status, 0);
        }
    }

    void listsChannelsHelpAndVersion() {
        QVERIFY(cli({"channels", "drop.polhode"}).out.contains("\nball.spin\trad/s\t"));
        QVERIFY(cli({"--help"}).out.contains("Examples:"));
        QVERIFY(cli({"run", "--help"}).out.contains("--duration"));
        QVERIFY(cli({"--version"}).out.startsWith("polhode-cli "));
    }
};

POLHODE_TEST(CliTest);

} // namespace polhode

#include "cli_test.moc"
