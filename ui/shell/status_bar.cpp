#include "ui/shell/status_bar.h"

#include "ui/document/run.h"

#include <QLabel>

#include <algorithm>
#include <cmath>

namespace polhode::ui {

namespace {

/// Long enough to average over many frames, and for the figures to be read.
constexpr int measuringMilliseconds = 1000;
constexpr int announcementMilliseconds = 5000;

/// The ledger's residual, as a share of the largest sum that it comes from.
double relativeEnergyError(const WorldSample& world) {
    const double scale = std::max({std::abs(world.startingEnergy), std::abs(world.potential),
                                   world.kinetic + world.elastic, world.ledger.lost(),
                                   std::abs(world.ledger.work())});
    // A body that rests at height 0 has only the solver's jitter, far under a nanojoule.
    constexpr double noEnergy = 1e-9;
    return scale > noEnergy ? std::abs(world.residual()) / scale : 0;
}

/// Two significant figures, and never an exponent.
QString twoFigures(double value) {
    constexpr double mostDecimals = 5;
    const double decimals =
        std::clamp(1 - std::floor(std::log10(1.005 * value)), 0.0, mostDecimals);
    return QString::number(value, 'f', value > 0 ? static_cast<int>(decimals) : 0);
}

} // namespace

StatusBar::StatusBar(const Run& run, QWidget* parent)
    : QStatusBar(parent), run_(run), hint_(new QLabel(this)),
      approximate_(addReadout(
          tr("Approximate bodies"),
          tr("<p>These bodies take a quicker, game-grade step: their contacts give a little, and "
             "their bounces and forces are less exact.</p><p>That happens in a pile that is too "
             "much work to solve exactly, and when the world's accuracy is <i>fast</i>.</p>"),
          tr("00000 bodies approximate"))),
      pace_(addReadout(tr("Real-time factor"), tr("Simulated seconds for each real second"),
                       tr("0.00000× real time"))),
      energyError_(addReadout(tr("Energy error"),
                              tr("Energy that no force accounts for: the solver's numerical error"),
                              tr("energy error < 0.00001%"))) {
    setSizeGripEnabled(false);
    setContentsMargins(8, 0, 8, 0);
    hint_->setTextFormat(Qt::PlainText);
    hint_->setAccessibleName(tr("Hint"));
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addWidget(hint_, 1);

    connect(&run, &Run::frameChanged, this, &StatusBar::measure);
    connect(&run, &Run::frameChanged, this, &StatusBar::showApproximation);
    for (const auto signal :
         {&Run::playingChanged, &Run::speedChanged, &Run::restarted, &Run::becameIdle}) {
        connect(&run, signal, this, &StatusBar::restartMeasuring);
    }
    restartMeasuring();
    showApproximation();
}

void StatusBar::setHint(const QString& hint) {
    hint_->setText(hint);
}

void StatusBar::announce(const QString& message) {
    showMessage(message, announcementMilliseconds);
}

QLabel* StatusBar::addReadout(const QString& name, const QString& tip, const QString& widest) {
    auto* label = new QLabel(this);
    label->setAccessibleName(name);
    label->setToolTip(tip);
    label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    // A fixed size, so that new figures do not lay the window out again.
    label->setFixedSize(fontMetrics().size(0, widest) + QSize(12, 4));
    addPermanentWidget(label);
    return label;
}

void StatusBar::restartMeasuring() {
    stopwatch_.start();
    timeAtStopwatchStart_ = run_.frame()->time;
    if (run_.hasStopped()) {
        pace_->setText(tr("stopped"));
    } else {
        pace_->setText(run_.isPlaying() ? tr("playing") : tr("paused"));
    }
    showEnergyError();
}

void StatusBar::measure() {
    if (!run_.isPlaying() || stopwatch_.elapsed() < measuringMilliseconds) {
        return;
    }
    const double time = run_.frame()->time;
    const double realSeconds = static_cast<double>(stopwatch_.restart()) / 1000;
    pace_->setText(
        tr("%1× real time").arg(twoFigures((time - timeAtStopwatchStart_) / realSeconds)));
    timeAtStopwatchStart_ = time;
    showEnergyError();
}

void StatusBar::showApproximation() {
    const int bodies = run_.frame()->world.approximateBodies;
    approximate_->setText(bodies == 1 ? tr("1 body approximate")
                                      : tr("%1 bodies approximate").arg(bodies));
    approximate_->setVisible(bodies > 0);
}

void StatusBar::showEnergyError() {
    constexpr double smallestShown = 1e-5;
    const double percent = 100 * relativeEnergyError(run_.frame()->world);
    energyError_->setText(percent < smallestShown
                              ? tr("energy error < 0.00001%")
                              : tr("energy error %1%").arg(twoFigures(percent)));
}

} // namespace polhode::ui
