#include "physics/core/math.h"
#include "tests/support/workspace.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace polhode {

class CliTest : public QObject, test::Workspace {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        write("drop.polhode", R"({"bodies": [
            {"name": "floor", "shape": {"type": "plane"}, "position": [0, 0, -1000]},
            {"name": "ball", "shape": {"type": "sphere", "radius": 0.1}, "rigidbody": {}}]})");
        write("chart.polhode", R"({"view": {"charts": [{"channels": ["world.contact"]}]}})");
        write("duel.polhode", R"({"world": {"air_density": 1.2}, "bodies": [
            {"name": "dish", "shape": {"type": "bowl", "radius": 0.16, "depth": 0.04}}], "tops": [
            {"name": "=1+1", "spin": 600, "position": [-0.04, 0, 0.003], "velocity": [0.3, 0, 0],
             "layer": {"spin_drag": 3}},
            {"name": "blue", "spin": 600, "position": [0.04, 0, 0.003], "velocity": [-0.3, 0, 0],
             "layer": {"spin_drag": 3}}],
            "match": {"stadium": "dish", "stop_spin": 500}})");
        write("bad.polhode", R"({"world": {"gravty": [0, 0, 0]}})");
    }

    void rowsFallAtExactlyKOverRate() {
        const test::Outcome run =
            cli({"run", "drop.polhode", "--duration", "0.29", "--channels", "ball.position.z"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.err, "");
        const QStringList lines = run.lines();
        QCOMPARE(lines.size(), 31);
        QCOMPARE(lines[0], "time (s),ball.position.z (m)");
        QVERIFY(lines[8].startsWith("0.07,"));
        VERIFY_NEAR(run.lastCell(), -9.81 * square(0.29) / 2, 1e-9);
    }

    void aFastRunSaysThatItIsApproximate() {
        const test::Outcome run = cli({"run", "drop.polhode", "--set", "world.accuracy=fast",
                                       "--duration", "0.1", "--channels", "world.approximate"});
        QCOMPARE(run.status, 0);
        QVERIFY2(run.err.startsWith("drop.polhode: note:") && run.err.contains("approximate"),
                 qPrintable(run.err));
        QCOMPARE(run.lastCell(), 1.0);
    }

    void defaultsAreTenSecondsOfTheCharts() {
        const QStringList lines = cli({"run", "drop.polhode"}).lines();
        QCOMPARE(lines.size(), 1002);
        QVERIFY(lines[0].contains("(rad/s),ball.velocity.z (m/s),") && lines[0].contains("(J)"));
    }

    void settingsTakeUnitsAndOddNames() {
        const test::Outcome run = cli({"run", "--set", "ball.name==a,b", "--set",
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
            {{"run", "drop.polhode", "--duration", "1e9"}, "--duration: may be 10000000 s at most"},
            {{"run", "drop.polhode", "--rate", "1e12"}, "1000000000 rows at most"},
            {{"check", "/dev/zero"}, "/dev/zero: a file may be 250 MB at most"},
            {{"run"}, "SCENE"},
            {{"walk"}, "walk"},
            {{}, "--help"},
        };
        for (const auto& [arguments, cause] : cases) {
            const test::Outcome run = cli(arguments);
            QVERIFY2(run.err.contains(cause), qPrintable(run.err));
            QCOMPARE(run.err.count('\n'), 1);
            QCOMPARE(run.out, "");
            QCOMPARE(run.status, 2);
        }
    }

    void outputThatCannotBeWrittenIsStatusOne() {
        QCOMPARE(cli({"run", "drop.polhode", "--output", "no/such/folder.csv"}).status, 1);
        const test::Outcome full = cli({"run", "drop.polhode"}, "/dev/full");
        QCOMPARE(full.status, 1);
        QVERIFY(full.err.contains("cannot write"));
    }

    void aFullDiskLeavesTheOldFileWhole() {
        write("kept.csv", "old");
        const test::Outcome run = launch("prlimit", {"--fsize=2000", POLHODE_CLI, "run",
                                                     "drop.polhode", "--output", "kept.csv"});
        QCOMPARE(run.status, 1);
        QVERIFY2(run.err.startsWith("kept.csv: cannot write"), qPrintable(run.err));
        QCOMPARE(read("kept.csv"), "old");
        QVERIFY(
            QDir(folder.path()).entryList({".polhode-*"}, QDir::Files | QDir::Hidden).isEmpty());
    }

    void aKillWhileWritingLeavesTheOldFileWhole() {
        const QTemporaryDir other;
        const QString file = other.filePath("kept.csv");
        write(file, "old");
        QProcess process;
        process.start(POLHODE_CLI,
                      {"run", "example:spin-decay", "--duration", "1e6", "--output", file});
        QVERIFY(QTest::qWaitFor(
            [&] {
                const auto parts =
                    QDir(other.path()).entryInfoList({".polhode-*"}, QDir::Files | QDir::Hidden);
                return !parts.isEmpty() && parts.first().size() > 0;
            },
            120'000));
        process.kill();
        QVERIFY(process.waitForFinished());
        QCOMPARE(read(file), "old");
    }

    void aRunThatDivergesNamesTheBody() {
        write("blast.polhode", R"({"tops": [{"name": "red"}],
    "forces": [{"name": "blast", "body": "red", "force": [0, 0, 1e15], "from": 0.5}]})");
        const test::Outcome run = cli({"run", "blast.polhode"});
        QCOMPARE(run.status, 1);
        QCOMPARE(run.err, "blast.polhode: red: its motion diverged at 0.501 s\n");
    }

    void aGermanLocaleAndAccentsChangeNothing() {
        QCOMPARE(launch("localedef", {"-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8"}).status, 0);
        write("Würfel é.polhode",
              "\xef\xbb\xbf" + read("drop.polhode").replace("\n", "\r\n").toUtf8());
        const QStringList options{"--duration", "0,5", "--set", "ball.position.z=1.5*2 cm"};
        const test::Outcome german =
            launch("env", QStringList{"LOCPATH=" + folder.path(), "LC_ALL=de_DE.UTF-8", POLHODE_CLI,
                                      "run", "Würfel é.polhode"} +
                              options);
        QCOMPARE(german.lines().size(), 52);
        QCOMPARE(german.out, cli(QStringList{"run", "drop.polhode"} + options).out);
    }

    void anotherValidatorAgreesWithTheSchema() {
        QCOMPARE(cli({"schema", "--output", "schema.json"}).status, 0);
        const auto judge = [this](const QStringList& scenes) {
            QStringList arguments{"-m", "jsonschema", "schema.json"};
            for (const QString& scene : scenes) {
                arguments << "--instance" << scene;
            }
            return launch("/usr/bin/python3", arguments);
        };
        QStringList scenes{QFINDTESTDATA("../../physics/io/every_key.polhode")};
        for (const QFileInfo& file :
             QDir(QFINDTESTDATA("../../../resources/examples")).entryInfoList({"*.polhode"})) {
            scenes << file.absoluteFilePath();
        }
        QVERIFY(scenes.size() > 20);
        const test::Outcome good = judge(scenes);
        QVERIFY2(good.status == 0, qPrintable(good.err));
        write("flat.polhode",
              R"({"bodies": [{"name": "b", "shape": {"type": "box", "radius": 1}}]})");
        const QString faults = judge({"bad.polhode", "flat.polhode"}).err;
        QVERIFY2(faults.contains("'gravty' was unexpected") &&
                     faults.contains("'size' is a required"),
                 qPrintable(faults));
    }

    void checkWarnsOfOverlap() {
        const test::Outcome run = cli({"check", "drop.polhode", "--set", "floor.position.z=0"});
        QCOMPARE(run.status, 0);
        QVERIFY2(run.err.contains("ball") && run.err.contains("floor"), qPrintable(run.err));
    }

    void everyExampleChecksCleanly() {
        const QStringList lines = cli({"examples"}).lines();
        QCOMPARE(lines.filter(QRegularExpression("^spin-decay\t")).size(), 1);
        for (const QString& line : lines) {
            QVERIFY(!line.section('\t', 1).isEmpty());
            const test::Outcome run = cli({"check", "example:" + line.section('\t', 0, 0)});
            QCOMPARE(run.err, "");
            QCOMPARE(run.status, 0);
        }
    }

    void shardsAndThreadsGiveTheSameRounds() {
        const QStringList match{"match", "duel.polhode", "--rounds", "11"};
        const QStringList whole = cli(match + QStringList{"--threads", "1"}).lines();
        QCOMPARE(whole.size(), 12);
        QCOMPARE(whole[0], "round,winner,finish,time (s),hits");
        QVERIFY(!whole.filter(",'=1+1,spin,").isEmpty());
        QCOMPARE(cli(match + QStringList{"--threads", "4"}).lines(), whole);
        for (int shard = 1; shard <= 3; ++shard) {
            QStringList wanted{whole[0]};
            for (int round = shard; round <= 11; round += 3) {
                wanted << whole[round];
            }
            QCOMPARE(cli(match + QStringList{"--shard", QString("%1/3").arg(shard)}).lines(),
                     wanted);
        }
        QCOMPARE(cli(match + QStringList{"--shard", "12/20"}).lines(), QStringList{whole[0]});
    }

    void runReplaysARound() {
        const QStringList row =
            cli({"match", "duel.polhode", "--rounds", "5"}).lines()[5].split(',');
        const QString loser = row[1] == "blue" ? "=1+1" : "blue";
        const test::Outcome run =
            cli({"run", "duel.polhode", "--round", "5", "--rate", "1000", "--duration", row[3],
                 "--channels", loser + ".spin,world.hits"});
        const QStringList lines = run.lines();
        QVERIFY(lines[lines.size() - 2].section(',', 1, 1).toDouble() >= 500);
        QVERIFY(lines.last().section(',', 1, 1).toDouble() < 500);
        QCOMPARE(run.lastCell(), row[4].toDouble());
    }

    void theSummaryAddsUpTheRows() {
        const QStringList match{"match", "duel.polhode", "--rounds",
                                "10",    "--set",        "match.points.spin=3"};
        const auto wins = static_cast<double>(cli(match).lines().filter("=1+1").size());
        const QJsonDocument summary =
            QJsonDocument::fromJson(cli(match + QStringList{"--summary"}).out.toUtf8());
        QCOMPARE(summary["rounds"].toInt(), 10);
        const QJsonValue top = summary["tops"]["=1+1"];
        QCOMPARE(top["wins"].toDouble(), wins);
        QCOMPARE(top["finishes"]["spin"].toDouble(), wins);
        QCOMPARE(top["points"].toDouble(), 3 * wins);
        QCOMPARE(top["win_rate"].toDouble(), wins / 10);
        QVERIFY(top["interval"][0].toDouble() < wins / 10 &&
                top["interval"][1].toDouble() > wins / 10);
    }

    void aDrawHasNoWinner() {
        QCOMPARE(cli({"match", "duel.polhode", "--rounds", "1", "--set", "match.time_limit=10 ms"})
                     .lines()
                     .last(),
                 "1,,draw,0.01,0");
    }

    void badMatchesAreRefusedWithTheCause() {
        const std::map<QString, QStringList> refusals{
            {"drop.polhode: match: missing", {"match", "drop.polhode"}},
            {"match: missing", {"run", "drop.polhode", "--round", "1"}},
            {"the scene has no match", {"run", "drop.polhode", "--set", "match.stop_spin=1"}},
            {"whose shape is a bowl", {"match", "duel.polhode", "--set", "match.stadium=blue"}},
            {"match.time_limit: must be above 0",
             {"match", "duel.polhode", "--set", "match.time_limit=0"}},
            {"--rounds", {"match", "duel.polhode", "--rounds", "0"}},
            {"--round", {"run", "duel.polhode", "--round", "-1"}},
            {"not \"0/2\"", {"match", "duel.polhode", "--shard", "0/2"}},
            {"not \"3/2\"", {"match", "duel.polhode", "--shard", "3/2"}},
            {"not \"1/2x\"", {"match", "duel.polhode", "--shard", "1/2x"}},
            {"not \"2\"", {"match", "duel.polhode", "--shard", "2"}},
        };
        for (const auto& [cause, arguments] : refusals) {
            const test::Outcome refused = cli(arguments);
            QVERIFY2(refused.err.contains(cause), qPrintable(refused.err));
            QVERIFY(refused.status == 2 && refused.out.isEmpty());
        }
    }

    void listsChannelsHelpAndVersion() {
        QVERIFY(cli({"channels", "drop.polhode"}).out.contains("\nball.spin\trad/s\t"));
        QVERIFY(cli({"--help"}).out.contains("Examples:"));
        QVERIFY(cli({"run", "--help"}).out.contains("--duration"));
        QVERIFY(cli({"--version"}).out.startsWith("polhode-cli "));
    }

    void aSettingTakesOffTheChartsWhatIsNoLongerMeasured() {
        const test::Outcome run = cli({"run", "example:four-bar-linkage", "--duration", "0",
                                       "--set", "rocker pivot.type=ball"});
        QCOMPARE(run.status, 0);
        QVERIFY(!run.out.contains("rocker pivot.angle"));
    }
};

POLHODE_TEST(CliTest);

} // namespace polhode

#include "cli_test.moc"
