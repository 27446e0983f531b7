#include "ui/shell/actions/study_actions.h"

#include "ui/kit/actions.h"
#include "ui/shell/files/file_actions.h"
#include "ui/studies/calibration/calibrate_panel.h"
#include "ui/studies/round_robin/round_robin_panel.h"
#include "ui/studies/sweep/sweep_panel.h"
#include "ui/studies/tournament/tournament_panel.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>

#include <algorithm>

namespace polhode::ui {

StudyActions::StudyActions(Document& document, FileActions& files, QMainWindow& window)
    : QObject(&window), window_(window) {
    const auto exportOf = [&files](auto* panel, const QString& title) {
        connect(panel->exportAction(), &QAction::triggered, &files, [&files, panel, title] {
            files.exportTable(title, [panel](std::ostream& out) { panel->writeCsv(out); });
        });
        return panel->exportAction();
    };
    auto* calibration = new CalibratePanel(document);
    auto* sweep = new SweepPanel(document);
    auto* tournament = new TournamentPanel(document);
    QAction* showCalibration =
        addPanel("calibrate", calibration,
                 {.name = "show-calibrate",
                  .text = tr("&Calibrate"),
                  .tip = tr("Tune properties until the scene follows a measurement")});
    // Its panel says what came of it.
    connect(calibration->applyAction(), &QAction::triggered, showCalibration, &QAction::trigger);
    QAction* showSweep = addPanel("sweep", sweep,
                                  {.name = "show-sweep",
                                   .text = tr("&Sweep"),
                                   .shortcut = Qt::CTRL | Qt::Key_E,
                                   .tip = tr("Chart what comes of varying a property")});
    tournamentAction_ =
        addPanel("tournament", tournament,
                 {"show-tournament", tr("&Tournament"), "tournament", Qt::CTRL | Qt::Key_T,
                  tr("Play many rounds, and compare win rates")});
    auto* robin = new RoundRobinPanel(document);
    QAction* showRobin = addPanel("round-robin", robin,
                                  {.name = "show-round-robin",
                                   .text = tr("&Round Robin"),
                                   .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_T,
                                   .tip = tr("Play any set of tops against each other")});
    entries_ = {showCalibration,   calibration->applyAction(),
                showSweep,         exportOf(sweep, tr("sweep")),
                tournamentAction_, exportOf(tournament, tr("tournament")),
                showRobin,         exportOf(robin, tr("round robin"))};
}

void StudyActions::dockBeside(QDockWidget& other) {
    for (QDockWidget* dock : docks_) {
        window_.removeDockWidget(dock);
        window_.tabifyDockWidget(&other, dock);
    }
    closePanels();
}

void StudyActions::closePanels() {
    for (QDockWidget* dock : docks_) {
        dock->hide();
    }
}

void StudyActions::fillMenu(QMenu& menu) const {
    menu.addActions(entries_);
    menu.addSeparator();
}

QAction* StudyActions::addPanel(const QString& name, QWidget* panel,
                                const ActionDescription& description) {
    auto* dock = makeDock(&window_, name, panel->accessibleName(), panel);
    docks_.append(dock);
    connect(dock->toggleViewAction(), &QAction::toggled, this, [this, dock](bool open) {
        Q_EMIT openChanged(std::ranges::any_of(
            docks_, [](const QDockWidget* each) { return each->toggleViewAction()->isChecked(); }));
        if (open) {
            window_.resizeDocks({dock}, {dock->widget()->sizeHint().width()}, Qt::Horizontal);
        }
    });
    QAction* show = makeAction(this, description);
    connect(show, &QAction::triggered, dock, [dock] { bringForward(*dock); });
    return show;
}

} // namespace polhode::ui
