#include "physics/io/model_file.h"
#include "physics/io/stl_writer.h"
#include "tests/support/bladed.h"
#include "tests/support/matches.h"
#include "tests/support/test.h"
#include "tests/ui/shell/counted_user.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/kit/plot/figure_plot.h"
#include "ui/shell/battle/scoreboard.h"
#include "ui/studies/round_robin/round_robin_panel.h"
#include "ui/studies/sweep/sweep_panel.h"
#include "ui/studies/tournament/tournament_panel.h"
#include "ui/workshop/workshop.h"

#include <QApplication>
#include <QListWidget>
#include <QProcess>
#include <QSpinBox>
#include <QTabBar>
#include <QTableWidget>

#include <fstream>
#include <sstream>

namespace polhode::ui {

/// A hobbyist finds out which design wins.
class DesignedTopTest : public QObject, CountedUser {
    Q_OBJECT

    template <class Widget>
    Widget& part(const QString& name = {}) const {
        auto* found = user->window.findChild<Widget*>(name);
        if (found == nullptr) {
            qFatal("no widget is named %s", qPrintable(name));
        }
        return *found;
    }

    void push(const QString& button) {
        ++gestures;
        const QList<QWidget*> named = user->window.findChildren<QWidget*>(button);
        const auto shown = std::ranges::find_if(named, &QWidget::isVisible);
        QVERIFY2(shown != named.end(), qPrintable(button));
        QTest::mouseClick(*shown, Qt::LeftButton);
    }

    void fillIn(const QString& box, const QString& text) {
        ++gestures;
        auto& spin = part<QSpinBox>(box);
        QTest::mouseClick(&spin, Qt::LeftButton);
        spin.selectAll();
        QTest::keyClicks(&spin, text);
        QTest::keyClick(&spin, Qt::Key_Return);
    }

    bool turnWorkshopToLayers() {
        ++gestures;
        auto* tabs = part<QWidget>("shelves").findChild<QTabBar*>();
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(1).center());
        return part<QWidget>("import:layer").isVisible();
    }

    static bool finishes(const StudyPanel& panel) {
        return test::eventually([&] { return !panel.runner().isRunning(); }) &&
               panel.runner().state() == JobRunner::State::Finished;
    }

    void loadQuickMatch() const {
        user->document.load(test::quickMatch());
        QVERIFY(user->settle());
    }

    /// Saves the scene with its studies, and opens it again.
    QString reopen() const {
        const QString file = user->folder.filePath("study.polhode");
        user->document.save(file);
        user->window.load(file);
        return file;
    }

    template <class Panel>
    static void compareWithCommandLine(const Panel& panel, const QStringList& arguments) {
        std::ostringstream rows;
        panel.writeCsv(rows);
        QProcess cli;
        cli.start(POLHODE_CLI, arguments);
        QVERIFY(cli.waitForFinished(-1));
        QCOMPARE(cli.readAllStandardOutput().toStdString(), rows.str());
    }

private Q_SLOTS:
    void init() { QVERIFY(start()); }
    void cleanup() { user.reset(); }

    void aModelInMillimetresPlaysATournamentWithinFifteenGestures() {
        const QString model = user->folder.filePath("saw.stl");
        {
            std::ofstream out(model.toStdString(), std::ios::binary);
            writeStl(test::sawLayer(3), out);
        }
        QVERIFY(command("new battle") && user->settle());
        QVERIFY(click(run().frame()->bodies.at(2).centerOfMass));
        key(Qt::Key_B, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(turnWorkshopToLayers());
        gestures += 2;
        user->willChooseFile(model);
        user->willAccept();
        push("import:layer");
        QVERIFY(test::eventually(
            [&] { return part<Workshop>().bench().top().layer.part.shape.has_value(); }));
        push("workshop-apply");
        QVERIFY(user->finishDialogs());
        const Top& top = scene().tops.at(0);
        VERIFY_NEAR(radiusOf(top.layer.part), 0.024, 1e-5);
        VERIFY_NEAR(massProperties(top.layer.part).mass,
                    1240 * unitMassProperties(test::sawLayer(3)).mass, 1e-7);

        key(Qt::Key_T, Qt::ControlModifier);
        fillIn("tournament-count", "4");
        push("tournament-start");
        const auto& panel = part<TournamentPanel>();
        QVERIFY(finishes(panel));
        const TournamentSummary summary = summarise(scene(), panel.results());
        QCOMPARE(summary.tops[0].wins() + summary.tops[1].wins(), 4);
        QVERIFY(std::ranges::any_of(panel.results(), [](auto r) { return r.verdict.hits > 0; }));
        QCOMPARE_LE(gestures, 15);
        qInfo("%d gestures", gestures);
    }

    void aDrawnLayerIsExportedForThePrinter() {
        key(Qt::Key_B, Qt::ControlModifier);
        QVERIFY(turnWorkshopToLayers());
        push("draw:layer");
        user->willChooseFile(user->folder.filePath("mk 1.5"));
        push("export:layer");
        const double volume = volumeOf(part<Workshop>().bench().top().layer.part);
        push("workshop-close");
        const MeshData model = readModelFile(user->folder.filePath("mk 1.5.stl").toStdString());
        VERIFY_NEAR(1e-9 * model.solid.mass / volume, 1, 1e-5);
    }

    void aSweepChartsTheWinRateAgainstBladeDepth() {
        Scene match = test::quickMatch();
        match.tops[0].layer.part.shape = Bladed{3, 0.025, 0.004, 0.01};
        user->document.load(match);
        key(Qt::Key_E, Qt::ControlModifier);
        push("add-property");
        const QWidget* popup = QApplication::activePopupWidget();
        QVERIFY(popup != nullptr);
        QTest::keyClicks(popup->focusWidget(), "blade depth");
        QTest::keyClick(popup->focusWidget(), Qt::Key_Return);
        fillIn("sweep-count", "2");
        push("sweep-start");
        QVERIFY(finishes(part<SweepPanel>()));
        reopen();
        const auto& panel = part<SweepPanel>();
        const PlotTrace& trace = panel.findChild<FigurePlot*>()->figure().traces.at(0);
        QCOMPARE_GT(trace.points.size(), 2U);
        QCOMPARE(trace.intervals.size(), trace.points.size());
        const SweepRow& row = panel.results().front();
        VERIFY_NEAR(trace.points[0].x(), 1000 * row.values[0], 1e-9);
        VERIFY_NEAR(trace.points[0].y(), 100 * row.measures[0], 1e-9);
        VERIFY_NEAR(trace.intervals[0].second, 100 * row.measures[2], 1e-9);
    }

    void aTournamentOfMatchesGivesTheRowsOfTheCommandLine() {
        loadQuickMatch();
        key(Qt::Key_T, Qt::ControlModifier);
        fillIn("tournament-first-to", "2");
        fillIn("tournament-count", "3");
        push("tournament-start");
        QVERIFY(finishes(part<TournamentPanel>()));
        compareWithCommandLine(part<TournamentPanel>(), {"match", reopen(), "--matches", "3"});
    }

    void theScoreboardCallsAMatchAndStartsAnother() {
        Scene match = test::quickMatch();
        match.match->firstTo = 2;
        match.match->points = {1, 1};
        match.tops[1].spin = 501;
        match.match->scatter.spin = 0;
        user->document.load(match);
        const auto& board = part<Scoreboard>();
        for (const int points : {1, 2, 1}) {
            key(Qt::Key_N);
            QVERIFY(test::eventually([&] { return board.cards()[0].points == points; }));
            QCOMPARE(board.headline().endsWith("wins the match"), points == 2);
        }
    }

    void aRoundRobinIsPlayedKeptAndReplayed() {
        loadQuickMatch();
        const QStringList names{QString::fromStdString(scene().tops[0].name),
                                QString::fromStdString(scene().tops[1].name), "Kestrel"};
        key(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        auto& list = part<QListWidget>("round-robin-entrants");
        list.setCurrentItem(list.findItems(names[2], Qt::MatchExactly).at(0));
        QTest::keyClick(&list, Qt::Key_Select);
        fillIn("round-robin-count", "2");
        push("round-robin-start");
        const auto& panel = part<RoundRobinPanel>();
        QVERIFY(finishes(panel));
        compareWithCommandLine(panel, {"round-robin", reopen(), "--rounds", "2", "--top", names[0],
                                       "--top", names[1], "--top", names[2]});

        auto& table = part<QTableWidget>("round-robin-table");
        QVERIFY(test::eventually([&] { return table.isVisible() && table.rowCount() == 3; }));
        const QString best = table.item(0, 0)->text().section(". ", 1);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualItemRect(table.item(0, 4)).center());
        const Verdict verdict = playRound(scene(), run().round()).value();
        QCOMPARE(nameOf(scene(), verdict.winner.value()), best.toStdString());
        QVERIFY(std::ranges::any_of(panel.results().played, [&](const auto& bout) {
            return bout[0].verdict.time == verdict.time;
        }));
    }
};

POLHODE_TEST(DesignedTopTest);

} // namespace polhode::ui

#include "designed_top_test.moc"
