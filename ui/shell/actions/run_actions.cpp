#include "ui/shell/actions/run_actions.h"

#include "ui/document/document.h"
#include "ui/document/editing/start_from_here.h"
#include "ui/document/run.h"
#include "ui/kit/actions.h"
#include "ui/kit/icons.h"
#include "ui/kit/typing.h"
#include "ui/shell/kept_runs_dialog.h"

#include <QActionGroup>
#include <QMenu>
#include <QSettings>

#include <cmath>

namespace polhode::ui {

namespace {

QString speedText(double speed) {
    if (std::isinf(speed)) {
        return RunActions::tr("Fastest");
    }
    return speed < 1 ? RunActions::tr("1/%1×").arg(1 / speed) : RunActions::tr("%1×").arg(speed);
}

} // namespace

RunActions::RunActions(Document& document, QSettings* settings, QWidget* window)
    : QObject(window), playAction(makeAction(this, {.name = "play", .shortcut = Qt::Key_Space})),
      stepAction(makeAction(this, {"step", tr("&Step"), "step", Qt::Key_Period,
                                   tr("Step on by 10 ms, or by 1 ms in slow motion")})),
      stepBackAction(makeAction(this, {"stepBack", tr("Step &Back"), "step-back", Qt::Key_Comma,
                                       tr("Step back by 10 ms, or by 1 ms in slow motion")})),
      resetAction(makeAction(
          this, {"reset", tr("&Reset"), "reset", Qt::Key_Backspace, tr("Go back to the start")})),
      startHereAction(makeAction(this, {"startHere",
                                        tr("Start from &Here"),
                                        "start-here",
                                        {},
                                        tr("Make the present state the start of the scene")})),
      keepAction(makeAction(
          this,
          {"keep", tr("&Keep for Comparison"), "keep", Qt::Key_K,
           tr("Keep this run as dashed curves and pale trails; up to %1 runs").arg(mostKeptRuns)})),
      keptRunsAction(makeAction(this, {.name = "keptRuns",
                                       .text = tr("Kept Ru&ns…"),
                                       .tip = tr("Name, colour or remove the kept runs")})),
      clearKeptAction(makeAction(this, {"clearKept",
                                        tr("&Clear the Kept Runs"),
                                        {},
                                        Qt::SHIFT | Qt::Key_K,
                                        tr("Remove the dashed curves and pale trails")})),
      slowerAction(
          makeAction(this, {"slower", tr("S&lower"), {}, Qt::Key_BracketLeft, tr("Play slower")})),
      fasterAction(
          makeAction(this, {"faster", tr("&Faster"), {}, Qt::Key_BracketRight, tr("Play faster")})),
      speedMenu(new QMenu(tr("Spee&d"), window)),
      memoryMenu(new QMenu(tr("History &Memory"), window)), run_(document.run()),
      speeds_(new QActionGroup(this)) {
    const Run& run = run_;
    playAction->setAutoRepeat(false);
    connect(playAction, &QAction::triggered, this, [this] {
        commitTyping();
        if (run_.isPlaying()) {
            run_.pause();
        } else {
            run_.play();
        }
    });
    connect(stepAction, &QAction::triggered, this, [this] {
        commitTyping();
        run_.step();
    });
    connect(resetAction, &QAction::triggered, this, [this] {
        commitTyping();
        run_.reset();
    });
    connect(slowerAction, &QAction::triggered, this, [this] { shiftSpeed(-1); });
    connect(fasterAction, &QAction::triggered, this, [this] { shiftSpeed(+1); });
    addSpeeds();
    addBudgets(settings);
    connectHistory(document);

    connect(&run, &Run::playingChanged, this, &RunActions::showState);
    connect(&run, &Run::speedChanged, this, &RunActions::showState);
    connect(&run, &Run::restarted, this, &RunActions::showState);
    connect(&run, &Run::failed, this, [this, window](const QString& reason) {
        showState();
        showError(window,
                  run_.hasStopped() ? tr("The run cannot go on. Reset it, or edit the scene.")
                                    : tr("The run could not do what was asked."),
                  reason);
    });
    showState();
}

void RunActions::connectHistory(Document& document) {
    connect(stepBackAction, &QAction::triggered, this, [this] {
        commitTyping();
        run_.stepBack();
    });
    connect(startHereAction, &QAction::triggered, this, [&document] {
        commitTyping();
        startFromHere(document);
    });
    connect(keepAction, &QAction::triggered, &run_, &Run::keep);
    connect(keptRunsAction, &QAction::triggered, this,
            [this] { (new KeptRunsDialog(run_, qobject_cast<QWidget*>(parent())))->open(); });
    connect(clearKeptAction, &QAction::triggered, &run_, &Run::clearKept);
    connect(&run_, &Run::frameChanged, this, &RunActions::showHistory);
    connect(&run_, &Run::failed, this, &RunActions::showHistory);
    showHistory();
}

void RunActions::addBudgets(QSettings* settings) {
    const QString key = "run/historyMegabytes";
    const auto usual = static_cast<unsigned>(MemoryBudget().total >> 20U);
    const unsigned chosen = settings != nullptr ? settings->value(key, usual).toUInt() : usual;
    auto* group = new QActionGroup(this);
    for (const unsigned megabytes : {usual / 4, usual, usual * 4}) {
        QAction* action = memoryMenu->addAction(tr("%1 MB").arg(megabytes));
        action->setCheckable(true);
        action->setToolTip(tr("The most memory that the past of a run may take"));
        group->addAction(action);
        connect(action, &QAction::triggered, this, [settings, key, megabytes] {
            if (settings != nullptr) {
                settings->setValue(key, megabytes);
            }
        });
        connect(action, &QAction::toggled, this, [this, megabytes](bool checked) {
            if (const std::size_t bytes = std::size_t{megabytes} << 20U;
                checked && bytes != run_.budget().total) {
                run_.setBudget({bytes});
            }
        });
        action->setChecked(megabytes == chosen);
    }
}

void RunActions::showHistory() {
    const double time = run_.frame()->time;
    stepBackAction->setEnabled(time > run_.reach().earliest && !run_.hasStopped());
    startHereAction->setEnabled(time > 0);
    keepAction->setEnabled(run_.canKeep());
    keptRunsAction->setEnabled(!run_.kept().empty());
    clearKeptAction->setEnabled(!run_.kept().empty());
}

void RunActions::addSpeeds() {
    speedMenu->setIcon(icon("speed"));
    speedMenu->menuAction()->setToolTip(tr("Playback speed. It never changes the results"));
    for (const double speed : {0.001, 0.01, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, infinity}) {
        QAction* action =
            speedMenu->addAction(speedText(speed), this, [this, speed] { run_.setSpeed(speed); });
        action->setCheckable(true);
        action->setData(speed);
        speeds_->addAction(action);
    }
}

void RunActions::shiftSpeed(int places) {
    const QList<QAction*> all = speeds_->actions();
    if (QAction* next = all.value(all.indexOf(speeds_->checkedAction()) + places)) {
        next->trigger();
    }
}

void RunActions::showState() {
    const bool playing = run_.isPlaying();
    playAction->setText(playing ? tr("&Pause") : tr("&Play"));
    playAction->setIcon(icon(playing ? "pause" : "play"));
    setTip(*playAction, playing ? tr("Pause the run") : tr("Play the scene"));
    playAction->setEnabled(!run_.hasStopped());
    stepAction->setEnabled(!run_.hasStopped());

    const QList<QAction*> all = speeds_->actions();
    for (QAction* action : all) {
        action->setChecked(action->data().toDouble() == run_.speed());
    }
    slowerAction->setEnabled(!all.front()->isChecked());
    fasterAction->setEnabled(!all.back()->isChecked());
    speedMenu->menuAction()->setIconText(speedText(run_.speed()));
}

} // namespace polhode::ui
