#include "ui/shell/run_actions.h"

#include "ui/document/icons.h"
#include "ui/document/run.h"
#include "ui/shell/actions.h"

#include <QActionGroup>
#include <QMenu>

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

RunActions::RunActions(Run& run, QWidget* window)
    : QObject(window), playAction(makeAction(this, {.name = "play", .shortcut = Qt::Key_Space})),
      stepAction(makeAction(this, {"step", tr("&Step"), "step", Qt::Key_Period,
                                   tr("Step on by 10 ms, or by 1 ms in slow motion")})),
      resetAction(makeAction(
          this, {"reset", tr("&Reset"), "reset", Qt::Key_Backspace, tr("Go back to the start")})),
      slowerAction(
          makeAction(this, {"slower", tr("S&lower"), {}, Qt::Key_BracketLeft, tr("Play slower")})),
      fasterAction(
          makeAction(this, {"faster", tr("&Faster"), {}, Qt::Key_BracketRight, tr("Play faster")})),
      speedMenu(new QMenu(tr("Spee&d"), window)), run_(run), speeds_(new QActionGroup(this)) {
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

    connect(&run, &Run::playingChanged, this, &RunActions::showState);
    connect(&run, &Run::speedChanged, this, &RunActions::showState);
    connect(&run, &Run::restarted, this, &RunActions::showState);
    connect(&run, &Run::failed, this, [this, window](const QString& reason) {
        showState();
        showError(window,
                  run_.hasStopped() ? tr("The run cannot go on. Reset it, or edit the scene.")
                                    : tr("The change could not be made to the run."),
                  reason);
    });
    showState();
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
