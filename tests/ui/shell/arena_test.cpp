#include "physics/io/scene_file.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/shell/user.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_panel.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/shell/battle/scoreboard.h"
#include "ui/studies/tournament/tournament_panel.h"
#include "ui/timeline/timeline.h"

#include <QAction>
#include <QHeaderView>
#include <QLabel>
#include <QProcess>
#include <QPushButton>
#include <QSpinBox>
#include <QTableView>
#include <QUndoStack>

namespace polhode::ui {

namespace {

constexpr Id arenaBowl{2};
constexpr Id arenaRed{3};
constexpr Id arenaBlue{4};

/// Two tops that meet at once. Blue starts just above the spin that puts it out, so a round is
/// short.
Scene quickBattle() {
    Scene scene;
    scene.world.airDensity = 1.2;
    scene.bodies = {{.id = arenaBowl,
                     .name = "stadium",
                     .shape = Bowl{.radius = 0.16, .depth = 0.04, .wall = 0.05}}};
    scene.tops = {{.id = arenaRed, .name = "red", .position = {-0.05, 0, 0.004}, .spin = 900},
                  {.id = arenaBlue, .name = "blue", .position = {0.05, 0, 0.004}, .spin = 700}};
    scene.match = Match{.stadium = arenaBowl, .stopSpin = 640, .timeLimit = 3};
    scene.match->scatter.spin = 0.01;
    return scene;
}

} // namespace

class ArenaTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::User> user_;

    Document& document() const { return user_->document; }
    Run& run() const { return user_->document.run(); }
    Scoreboard& board() const { return *user_->window.findChild<Scoreboard*>(); }
    TournamentPanel& panel() const { return *user_->window.findChild<TournamentPanel*>(); }
    QTableView& table() const { return *panel().findChild<QTableView*>("tournament-rounds"); }

    bool runTo(double time) {
        run().runTo(time);
        return user_->settle();
    }

    /// The run must be playing.
    Verdict watchToTheFinish() {
        run().setSpeed(infinity);
        test::eventually([this] { return run().frame()->standing.verdict || run().isIdle(); });
        run().pause();
        user_->settle();
        return run().frame()->standing.verdict.value_or(Verdict{.time = -1});
    }

    void clickStart() {
        QTest::mouseClick(panel().findChild<QPushButton*>("tournament-start"), Qt::LeftButton);
    }

    void startTournament(int rounds) {
        user_->press(Qt::Key_T, Qt::ControlModifier);
        QTRY_VERIFY(panel().isVisible());
        panel().findChild<QSpinBox*>("tournament-count")->setValue(rounds);
        clickStart();
    }

    bool tournamentEnds() {
        return test::eventually([this] { return !panel().runner().isRunning(); });
    }

    void clickRow(int row) {
        QTest::mouseClick(table().viewport(), Qt::LeftButton, {},
                          table().visualRect(table().model()->index(row, 1)).center());
    }

    void makeRedHeavier() {
        document().edit("Mass", [](Scene& scene) { scene.tops[0].disc.part.mass = 0.02; });
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<test::User>();
        document().load(quickBattle());
        QVERIFY(user_->sitDown());
    }

    void cleanup() { user_.reset(); }

    void settingUpSaysWhatIsMissing() {
        auto* setUp = user_->window.findChild<QAction*>("set-up-match");
        document().load(test::ballAndBrick());
        QVERIFY(!board().isVisible());
        user_->willAnswer(QMessageBox::Ok);
        setUp->trigger();
        QVERIFY(user_->finishDialogs());
        QVERIFY(user_->lastMessage().contains("stadium"));
        QVERIFY(user_->lastMessage().contains("two tops"));

        Scene scene = quickBattle();
        scene.match.reset();
        document().load(scene);
        setUp->trigger();
        QVERIFY(document().scene().match == Match{.stadium = arenaBowl});
        QVERIFY(board().isVisible());
        QCOMPARE(board().cards().at(0).state, "8594 rpm, left spin");
        user_->press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!board().isVisible());
    }

    void aMatchIsSetUpOnWhateverTheTopsStandOn() {
        Scene scene = quickBattle();
        scene.match.reset();
        findById(scene.bodies, arenaBowl)->shape = Box{{0.4, 0.4, 1e-4}};
        document().load(scene);
        user_->window.findChild<QAction*>("set-up-match")->trigger();
        QVERIFY(document().scene().match == Match{.stadium = arenaBowl});
    }

    void aRoundLeavesTheSceneAloneUntilItIsEdited() {
        QVERIFY(user_->clickButton("next-round"));
        QCOMPARE(board().roundText(), "Round 1");
        QVERIFY(user_->clickButton("reset"));
        QVERIFY(runTo(0.3));
        QVERIFY(test::areSamplesOf(run().recording().samples(), sceneOfRound(quickBattle(), 1)));
        QVERIFY(document().scene() == quickBattle());
        QCOMPARE(document().undoStack().count(), 0);

        QVERIFY(user_->clickButton("reset"));
        document().edit("Rename", [](Scene& scene) { scene.tops[0].name = "ruby"; });
        QCOMPARE(document().run().round(), 1);
        makeRedHeavier();
        QCOMPARE(document().run().round(), 0);
        QVERIFY(*run().frame()->scene == document().scene());
    }

    void eachRoundScoresOnce() {
        user_->press(Qt::Key_N);
        const Verdict first = watchToTheFinish();
        QVERIFY(first.winner == arenaRed && first.finish == Finish::Spin);
        QCOMPARE(board().headline(), "red wins by a spin finish");
        QVERIFY(board().cards().at(0).won && board().cards().at(1).out);
        QCOMPARE(board().cards().at(0).points, 1);

        run().seek(0.05);
        QVERIFY(user_->settle());
        QVERIFY(!board().cards().at(1).out);
        user_->press(Qt::Key_Space);
        QVERIFY(watchToTheFinish() == first);
        QCOMPARE(board().cards().at(0).points, 1);

        user_->press(Qt::Key_N);
        QVERIFY(watchToTheFinish().time != first.time);
        QCOMPARE(board().cards().at(0).points, 2);
        QVERIFY(user_->clickButton("reset-score"));
        QCOMPARE(board().cards().at(0).points, 0);
        QCOMPARE(document().run().round(), 0);
    }

    void hitsAreMarkedAndVisitedWithNoMatch() {
        document().edit("No match", [](Scene& scene) { scene.match.reset(); });
        QVERIFY(runTo(3));
        const std::vector<Hit> hits = run().hits();
        QVERIFY(hits.size() >= 2);
        QCOMPARE(static_cast<int>(hits.size()), run().frame()->world.hits.count);
        const Chart& chart = *user_->window.charts().charts().front();
        QCOMPARE(chart.hitMarks().front(), chart.xOf(hits[0].time));

        auto* timeline = user_->window.findChild<Timeline*>();
        const QPointF besideTick(timeline->xOf(hits[0].time) - 3, timeline->height() / 4.0);
        QTest::mouseClick(timeline, Qt::LeftButton, {}, besideTick.toPoint());
        QVERIFY(user_->settle());
        VERIFY_NEAR(run().frame()->time, hits[0].time, 0.001);
        user_->press(Qt::Key_Right, Qt::ControlModifier);
        QVERIFY(user_->settle());
        VERIFY_NEAR(run().frame()->time, hits[1].time, 0.001);
        user_->press(Qt::Key_Left, Qt::ControlModifier);
        QVERIFY(user_->settle());
        VERIFY_NEAR(run().frame()->time, hits[0].time, 0.001);

        run().seek(hits[0].time + 0.01);
        makeRedHeavier();
        QVERIFY(user_->settle());
        QCOMPARE(run().hits().size(), 1U);
    }

    void aSlowReplayGivesTheSpeedBack() {
        QVERIFY(runTo(1));
        QVERIFY(!run().hits().empty());
        const double hit = run().hits().back().time;
        run().setSpeed(2);
        QVERIFY(user_->clickButton("replay-hit"));
        QVERIFY(run().isPlaying() && run().frame()->time < hit);
        QCOMPARE(run().speed(), 0.1);
        QVERIFY(user_->settle());
        QCOMPARE(run().speed(), 2.0);
        VERIFY_NEAR(run().frame()->time, hit, 0.001);

        QVERIFY(user_->clickButton("replay-hit"));
        QVERIFY(user_->clickButton("play"));
        QCOMPARE(run().speed(), 2.0);
    }

    void aClickReplaysTheRoundOfItsRow() {
        startTournament(4);
        QVERIFY(tournamentEnds());
        QCOMPARE(panel().results().size(), 4U);
        table().sortByColumn(3, Qt::DescendingOrder);
        const RoundResult longest = std::ranges::max(
            panel().results(), {}, [](const RoundResult& result) { return result.verdict.time; });
        clickRow(0);
        QCOMPARE(document().run().round(), longest.round);
        QVERIFY(watchToTheFinish() == longest.verdict);

        makeRedHeavier();
        const Scene edited = document().scene();
        QVERIFY(panel().findChild<QLabel*>("tournament-notice")->isVisible());
        user_->willAnswer(QMessageBox::Cancel);
        clickRow(0);
        QVERIFY(user_->finishDialogs());
        QVERIFY(!run().isPlaying() && document().scene() == edited);

        run().setSpeed(1);
        user_->willAnswer(QMessageBox::Yes);
        clickRow(0);
        QVERIFY(user_->finishDialogs());
        QVERIFY(watchToTheFinish() == longest.verdict);
        document().undoStack().undo();
        QVERIFY(document().scene() == edited);
    }

    void noRoundIsReplayedInASceneThatCannotBeRestored() {
        Scene lesson = quickBattle();
        lesson.view.lesson = Lesson{.locked = true};
        document().load(lesson);
        startTournament(1);
        QVERIFY(tournamentEnds());
        document().edit("Unlock and change", [](Scene& scene) {
            scene.view.lesson->locked = false;
            scene.tops[0].disc.part.mass = 0.02;
        });
        document().edit("Lock", [](Scene& scene) { scene.view.lesson->locked = true; });
        QVERIFY(panel().isOutdated());
        user_->willAnswer(QMessageBox::Yes);
        user_->willAnswer(QMessageBox::Ok);
        table().setCurrentIndex(table().model()->index(0, 0));
        Q_EMIT table().clicked(table().currentIndex());
        QVERIFY(user_->finishDialogs());
        QVERIFY(user_->lastMessage().contains("cannot be restored"));
        QVERIFY(run().round() == 0 && run().isAtStart());
    }

    void theExportIsTheCommandLinesTable() {
        startTournament(3);
        QVERIFY(tournamentEnds());
        QFile table(user_->folder.filePath("rounds.csv"));
        user_->willChooseFile(table.fileName());
        QVERIFY(user_->clickButton("tournament-export"));
        QVERIFY(user_->finishDialogs());

        const QString scene = user_->folder.filePath("battle.polhode");
        writeSceneFile(quickBattle(), scene.toStdString());
        QProcess cli;
        cli.start(POLHODE_CLI, {"match", scene, "--rounds", "3"});
        QVERIFY(cli.waitForFinished(-1) && table.open(QIODevice::ReadOnly));
        const QByteArray rows = table.readAll();
        QCOMPARE(rows.count('\n'), 4);
        QCOMPARE(rows, cli.readAllStandardOutput());
    }

    void cancellingKeepsTheFinishedRounds() {
        startTournament(100'000);
        QVERIFY(test::eventually([this] { return !panel().results().empty(); }));
        QVERIFY(runTo(0.1)); // the window goes on working
        clickStart();
        QVERIFY(tournamentEnds());
        QCOMPARE(panel().runner().state(), JobRunner::State::Cancelled);
        QCOMPARE(panel().results().back().round, table().model()->rowCount());
    }

    /// Either would take hours if it waited for the rounds.
    void aTournamentIsSavedWithTheScene() {
        document().load(quickBattle());
        startTournament(3);
        QVERIFY(test::eventually([this] { return !panel().runner().isRunning(); }));
        QVERIFY(document().isModified());
        const auto asText = [this] {
            std::ostringstream text;
            panel().writeCsv(text);
            return text.str();
        };
        const std::string played = asText();
        document().save(user_->folder.filePath("battle.polhode"));
        user_->window.load(document().path());
        QCOMPARE(asText(), played);
        QVERIFY(panel().results().size() == 3 && !panel().isOutdated() && !document().isModified());
    }

    void openingOrClosingEndsATournament() {
        startTournament(100'000);
        document().load(quickBattle());
        QCOMPARE(panel().runner().state(), JobRunner::State::Idle);
        QVERIFY(panel().results().empty());

        startTournament(100'000);
        QVERIFY(test::eventually([this] { return panel().runner().done() > 0; }));
        user_->willAnswer(QMessageBox::Yes);
        user_->willAnswer(QMessageBox::Discard);
        QVERIFY(user_->window.close());
        user_.reset();
    }
};

POLHODE_TEST(ArenaTest);

} // namespace polhode::ui

#include "arena_test.moc"
