#include "ui/shell/status_bar.h"

#include "physics/scene/formula/formulas.h"
#include "ui/document/document.h"
#include "ui/document/run.h"

#include <QLabel>
#include <QPushButton>

#include <algorithm>
#include <cmath>

namespace polhode::ui {

namespace {

/// Long enough to average over many frames, and for the figures to be read.
constexpr int measuringMilliseconds = 1000;
constexpr int announcementMilliseconds = 5000;
/// A run is behind when it goes at under this share of the speed that was asked, or of real time.
constexpr double behindShare = 0.8;

/// Tops and soft bodies are stepped alike at every accuracy.
bool wouldGainFromFast(const Scene& scene) {
    return scene.world.accuracy != Accuracy::Fast &&
           std::ranges::any_of(scene.bodies, [](const Body& body) {
               return body.rigidbody && body.rigidbody->motion == Motion::Dynamic;
           });
}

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

StatusBar::StatusBar(Document& document, QWidget* parent)
    : QStatusBar(parent), document_(document), run_(document.run()), hint_(new QLabel(this)),
      fast_(new QPushButton(tr("Slower than real time: use Fast accuracy"), this)),
      approximate_(addReadout(
          tr("Approximate bodies"),
          tr("<p>These bodies take a quicker, game-grade step: their contacts give a little, and "
             "their bounces and forces are less exact.</p><p>That happens when the world's "
             "accuracy is <i>fast</i>, "
             "and for as long as rigid bodies are jammed in a wedge.</p>"),
          tr("00000 bodies approximate"))),
      pace_(addReadout(tr("Real-time factor"), tr("Simulated seconds for each real second"),
                       tr("0.00000× real time"))),
      energyError_(addReadout(tr("Energy error"),
                              tr("Energy that no force accounts for: the solver's numerical error"),
                              tr("energy error < 0.00001%"))) {
    setSizeGripEnabled(false);
    setContentsMargins(8, 0, 8, 0);
    setFixedHeight(2 * fontMetrics().height()); // or the view would jump as buttons come and go
    hint_->setTextFormat(Qt::PlainText);
    hint_->setAccessibleName(tr("Hint"));
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addWidget(hint_, 1);
    fast_->setObjectName("use-fast");
    fast_->setToolTip(tr("<p>This scene is being solved exactly, which is more work than this "
                         "computer can do in real time. The results are right, however slowly they "
                         "come.</p><p>Fast accuracy is a game-grade step: contacts give a little, "
                         "and bounces and forces are less exact. You can undo the change.</p>"));
    fast_->setFocusPolicy(Qt::TabFocus);
    insertPermanentWidget(1, fast_);
    fast_->hide();
    connect(fast_, &QPushButton::clicked, this, &StatusBar::chooseFast);
    connect(&document, &Document::loaded, fast_, &QWidget::hide);
    connect(&document, &Document::sceneChanged, this, [this] { offerFast(!fast_->isHidden()); });

    connect(&run_, &Run::becameIdle, this, [this] {
        if (const Formula* stop = formulaAt(document_.scene(), Id::World, "stop_when");
            stop != nullptr && run_.frame()->isStop) {
            announce(tr("The run stopped at %1 s, where %2. Play goes on from here.")
                         .arg(run_.frame()->time)
                         .arg(QString::fromStdString(stop->text.substr(1))));
        }
    });
    connect(&run_, &Run::frameChanged, this, &StatusBar::measure);
    connect(&run_, &Run::frameChanged, this, &StatusBar::showApproximation);
    for (const auto signal :
         {&Run::playingChanged, &Run::speedChanged, &Run::restarted, &Run::becameIdle}) {
        connect(&run_, signal, this, &StatusBar::restartMeasuring);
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
    const double pace = (time - timeAtStopwatchStart_) / realSeconds;
    pace_->setText(tr("%1× real time").arg(twoFigures(pace)));
    offerFast(pace < behindShare * std::min(run_.speed(), 1.0));
    timeAtStopwatchStart_ = time;
    showEnergyError();
}

void StatusBar::offerFast(bool behind) {
    fast_->setVisible(behind && wouldGainFromFast(document_.scene()));
}

void StatusBar::chooseFast() {
    document_.edit(
        tr("Use Fast Accuracy"), [](Scene& scene) { scene.world.accuracy = Accuracy::Fast; },
        document_.refusalAs(tr("The accuracy could not be changed")));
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
