#include "tests/support/workspace.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace polhode {

class StudyCommandsTest : public QObject, test::Workspace {
    Q_OBJECT

    /// Three shards by GNU parallel, each of which must hold every third row of the whole.
    void verifySpread(const QStringList& study, int rows) const {
        const QStringList whole = cli(study).lines();
        QCOMPARE(whole.size(), rows + 1);
        const test::Outcome spread = launch(
            "parallel", QStringList{"--keep-order", "--quote", POLHODE_CLI} + study +
                            QStringList{"--threads", "1", "--shard", "{}/3", ":::", "1", "2", "3"});
        QVERIFY2(spread.status == 0, qPrintable("GNU parallel failed: " + spread.err));
        QStringList expected;
        for (int shard = 1; shard <= 3; ++shard) {
            expected << whole.front();
            for (int row = shard; row <= rows; row += 3) {
                expected << whole[row];
            }
        }
        QCOMPARE(spread.lines(), expected);
    }

private Q_SLOTS:
    void initTestCase() {
        write("ball.polhode", R"({"bodies": [
            {"name": "=a,b:c", "shape": {"type": "sphere", "radius": 0.1}, "rigidbody": {}}]})");
        write("duel.polhode", R"({"world": {"air_density": 1.2}, "bodies": [
            {"name": "dish", "shape": {"type": "bowl", "radius": 0.16, "depth": 0.04}}], "tops": [
            {"name": "red", "spin": 600, "position": [-0.04, 0, 0.003], "layer": {"spin_drag": 3}},
            {"name": "blue", "spin": -600, "position": [0.04, 0, 0.003], "layer": {"spin_drag": 3}}],
            "match": {"stadium": "dish", "stop_spin": 500}})");
        QByteArray fall = "t (ms),height (cm)\n";
        for (int i = 0; i <= 20; ++i) {
            fall += QString::asprintf("%d,%.3f\n", 100 * i, 20.0 * i - 0.81 * i * i).toUtf8();
        }
        write("moon.csv", fall);
    }

    void winRatesMatchesAndRoundRobinsSpreadOverShards() {
        verifySpread({"sweep", "duel.polhode", "--vary", "red.disc.mass=10..30 g:4", "--measure",
                      "win-rate:red", "--rounds", "3"},
                     4);
        verifySpread({"match", "duel.polhode", "--first-to", "2", "--matches", "4"}, 4);
        verifySpread({"round-robin", "duel.polhode", "--top", "red", "--top", "blue", "--top",
                      "Kestrel", "--rounds", "2"},
                     6);
    }

    void aRoundRobinPlaysTheUsersLibrary() {
        const auto stock = [&](const char* drag) {
            QVERIFY(QDir(folder.path()).mkpath("Polhode/polhode"));
            write("Polhode/polhode/library.json", QByteArray(R"({"version": 1, "tops": [
                {"name": "=Slow", "layer": {"spin_drag": 12}},
                {"name": "Sleek", "layer": {"spin_drag": DRAG}}]})")
                                                      .replace("DRAG", drag));
        };
        const QStringList study{"round-robin", "duel.polhode", "--first-to", "2", "--matches", "2"};
        QVERIFY(cli(study).err.contains("fewer than two tops"));
        stock("2");
        QCOMPARE(
            cli(study).lines(),
            (QStringList{"first,second,match,winner,first_round,rounds,first.points,second.points",
                         "'=Slow,Sleek,1,Sleek,1,2,0,2", "Sleek,'=Slow,2,Sleek,1001,2,2,0"}));
        const QJsonValue best = cli(study + QStringList{"--summary"}).json().value("tops")["Sleek"];
        QCOMPARE(best["against"]["=Slow"]["wins"].toInt(), 2);
        QVERIFY(cli(study + QStringList{"--top", "Sleak"}).err.contains("did you mean \"Sleek\""));

        QCOMPARE(cli(study + QStringList{"--shard", "1/2", "-o", "r1.csv"}).status, 0);
        stock("2.5");
        QCOMPARE(cli(study + QStringList{"--shard", "2/2", "-o", "r2.csv"}).status, 0);
        QVERIFY(cli({"merge", "r1.csv", "r2.csv"}).err.contains("of another study"));
    }

    void aMergeTakesOnlyTheWholeOfOneStudy() {
        const QStringList study{"sweep",     "ball.polhode",
                                "--vary",    "world.gravity.z=-9..-1:5",
                                "--measure", "final:world.energy.kinetic",
                                "--duration"};
        const auto shard = [&](int number, const char* duration = "0.1") {
            return cli(study + QStringList{duration, "--shard", QString("%1/3").arg(number), "-o",
                                           QString("p%1.csv").arg(number)})
                .status;
        };
        const QStringList merge{"merge", "p3.csv", "p1.csv", "p2.csv"};
        QCOMPARE(shard(1) + shard(2) + shard(3), 0);
        QCOMPARE(cli(merge).out, cli(study + QStringList{"0.1"}).out);
        QVERIFY(cli(merge.first(3)).err.contains("part 2 of 3 is missing"));
        QVERIFY(cli(merge + QStringList{"p1.csv"}).err.contains("the same part"));
        QCOMPARE(shard(2, "0.2"), 0);
        QVERIFY(cli(merge).err.contains("p2.csv: it is of another study"));
        QVERIFY(shard(2) == 0 && shard(2, "-1") != 0); // which leaves the old part
        QVERIFY(cli(merge).err.contains("p2.csv: its shard has not finished"));
        QCOMPARE(shard(2), 0);
        write("p2.csv", read("p2.csv").chopped(3).toUtf8());
        const test::Outcome cut = cli(merge);
        QVERIFY(cut.status == 2 && cut.out.isEmpty() &&
                cut.err.contains("not what its shard wrote"));
    }

    void countsAreDecimal() {
        const QStringList run{"run", "duel.polhode", "--duration", "0", "--round"};
        QCOMPARE(cli(run + QStringList{"010"}).out, cli(run + QStringList{"10"}).out);
        QVERIFY(cli(run + QStringList{"010"}).out != cli(run + QStringList{"8"}).out);
        QVERIFY(cli(run + QStringList{"1,000"}).err.contains("could mean"));
    }

    void aSweepTakesUnitsAndOddNames() {
        const test::Outcome sweep =
            cli({"sweep", "ball.polhode", "--vary", "=a,b:c.rigidbody.velocity.z=3.6..10.8 km/h:3",
                 "--measure", "max:=a,b:c.position.z", "--measure",
                 "time-below=-150 cm:=a,b:c.position.z", "--duration", "800 ms"});
        QCOMPARE(sweep.err, "");
        QCOMPARE(sweep.lines().size(), 4);
        QCOMPARE(sweep.lines()[0],
                 "\"'=a,b:c.rigidbody.velocity.z (m/s)\",\"max:=a,b:c.position.z (m)\","
                 "\"time-below=-1.5:=a,b:c.position.z (s)\"");
        VERIFY_NEAR(sweep.cell(1, 0), 1, 1e-12);
        VERIFY_NEAR(sweep.cell(2, 1), 4 / (2 * 9.81), 2e-6);
        VERIFY_NEAR(sweep.cell(1, 2), (1 + std::sqrt(1 + 3 * 9.81)) / 9.81, 1e-6);
        QVERIFY(sweep.lines()[3].endsWith(','));
    }

    void gnuParallelSpreadsASweep() {
        verifySpread({"sweep", "duel.polhode", "--vary", "red.disc.mass=10..30 g:4", "--vary",
                      "red.tilt=0..5 deg:2", "--measure", "final:red.spin", "--measure",
                      "time-below=590:blue.spin", "--duration", "0.3"},
                     8);
    }

    void gnuParallelSpreadsATournament() {
        verifySpread({"match", "duel.polhode", "--rounds", "5"}, 5);
    }

    void aCalibratedSceneIsSavedAndFollowsTheData() {
        const test::Outcome tuning =
            cli({"calibrate", "ball.polhode", "moon.csv", "--channel", "=a,b:c.position.z",
                 "--vary", "world.gravity.z=..0", "--vary",
                 "=a,b:c.rigidbody.velocity.z=0..36 km/h", "--save", "tuned.polhode"});
        QCOMPARE(tuning.err, "");
        const QJsonObject json = QJsonDocument::fromJson(tuning.out.toUtf8()).object();
        VERIFY_NEAR(json["parameters"]["world.gravity.z"]["value"].toDouble(), -1.62, 1e-6);
        VERIFY_NEAR(json["rms"].toDouble(1), 0, 1e-6);
        const test::Outcome run = cli({"run", "tuned.polhode", "--duration", "2", "--rate", "1",
                                       "--channels", "=a,b:c.position.z"});
        VERIFY_NEAR(run.cell(3, 1), 0.76, 1e-6);
    }

    void badStudiesAreOneLineAndStatusTwo() {
        const auto sweep = [](const QString& vary, const QString& measure = "max:red.spin") {
            return QStringList{"sweep", "duel.polhode", "--vary", vary, "--measure", measure};
        };
        const auto tune = [](const QString& vary, const QString& channel = "red.position.z") {
            return QStringList{"calibrate", "duel.polhode", "moon.csv", "--channel",
                               channel,     "--vary",       vary};
        };
        const std::vector<std::pair<QStringList, QString>> cases{
            {sweep("red.spin=1..2"), "expected PATH=FROM..TO:COUNT"},
            {sweep("red.spin=1..:2"), "both ends"},
            {sweep("red.spin=1..2:2.5"), "COUNT"},
            {sweep("red.spin=1..2 kg:2"), "kg"},
            {sweep("red.disc.mass=1..-1:2"), "red.disc.mass"},
            {sweep("rod.spin=1..2:2"), "nothing is named"},
            {sweep("red.spin=1..2:2", "median:red.spin"), "STAT must be"},
            {sweep("red.spin=1..2:2", "time-below:red.spin"), "time-below=VALUE"},
            {tune("red.spin=5..1"), "LOW must be below HIGH"},
            {tune("red.name"), "red.name: is not a number"},
            {tune("red.spin", "red.spin"), "moon.csv"}};
        for (const auto& [arguments, cause] : cases) {
            const test::Outcome outcome = cli(arguments);
            QVERIFY2(outcome.status == 2 && outcome.out.isEmpty() && outcome.err.contains(cause) &&
                         outcome.err.count('\n') == 1,
                     qPrintable(arguments.join(' ') + " gave " + outcome.err));
        }
    }
};

POLHODE_TEST(StudyCommandsTest);

} // namespace polhode

#include "study_commands_test.moc"
