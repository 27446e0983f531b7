#include "ui/shell/battle/arena.h"

#include "physics/core/error.h"
#include "physics/shapes/shapes.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/kit/actions.h"
#include "ui/kit/typing.h"
#include "ui/shell/battle/hit_actions.h"
#include "ui/shell/battle/score.h"
#include "ui/shell/battle/scoreboard.h"

#include <QMainWindow>
#include <QMenu>
#include <QVBoxLayout>

#include <variant>

namespace polhode::ui {

namespace {

/// The scenery that most of the tops stand over, the highest if several are alike. A plane does
/// not count.
const Body* sceneryUnderTops(const Scene& scene) {
    const Body* best = nullptr;
    std::pair<int, double> most(1, -infinity);
    for (const Body& body : scene.bodies) {
        if (!canBeStadium(body) || std::holds_alternative<Plane>(body.physicalShape())) {
            continue;
        }
        std::pair<int, double> merit;
        for (const Top& top : scene.tops) {
            const Ray down{launchPose(top).toWorld(massProperties(top).center), -Vec3::UnitZ()};
            if (const auto hit = castRay(down, body.physicalShape(), body.pose)) {
                merit = {merit.first + 1, merit.second - hit->distance};
            }
        }
        if (merit > most) {
            best = &body;
            most = merit;
        }
    }
    return best;
}

/// What the tops stand over, or else the bowl that they are nearest to, or null.
const Body* stadiumForMatch(const Scene& scene) {
    if (const Body* under = sceneryUnderTops(scene)) {
        return under;
    }
    const Body* nearest = nullptr;
    double least = infinity;
    for (const Body& body : scene.bodies) {
        double distance = 0;
        for (const Top& top : scene.tops) {
            distance += (top.position - body.pose.position).norm();
        }
        if (std::holds_alternative<Bowl>(body.shape) && distance < least) {
            nearest = &body;
            least = distance;
        }
    }
    return nearest;
}

} // namespace

Arena::Arena(Document& document, QAction& tournament, QMainWindow& window)
    : QObject(&window), document_(document), window_(window), score_(new Score(document, &window)),
      hits_(new HitActions(document.run(), this)),
      setUpAction_(makeAction(this, {.name = "set-up-match",
                                     .text = tr("Set &Up Match"),
                                     .tip = tr("Let the scene's tops play in its stadium")})),
      nextRoundAction_(makeAction(this, {.name = "next-round",
                                         .text = tr("&Next Round"),
                                         .shortcut = Qt::Key_N,
                                         .tip = tr("Launch again, with the scatter of a hand")})),
      resetScoreAction_(makeAction(this, {.name = "reset-score",
                                          .text = tr("Reset Sc&ore"),
                                          .icon = "score-reset",
                                          .tip = tr("Clear the score, and go back to round 0")})),
      tournamentAction_(&tournament) {
    connect(setUpAction_, &QAction::triggered, this, &Arena::setUpMatch);
    connect(nextRoundAction_, &QAction::triggered, this, &Arena::playNextRound);
    connect(resetScoreAction_, &QAction::triggered, this, [this] {
        commitTyping();
        document_.run().setRound(0);
        score_->clear();
    });
    connect(&document, &Document::sceneChanged, this, &Arena::showState);
    connect(&document.run(), &Run::roundChanged, this, &Arena::showState);
    connect(score_, &Score::changed, this, &Arena::showState);
    showState();
}

QWidget* Arena::underScoreboard(QWidget& view) {
    auto* holder = new QWidget(&window_);
    auto* board = new Scoreboard(document_, *score_, holder);
    for (QAction* action : {hits_->previousAction, hits_->replayAction, hits_->nextAction,
                            resetScoreAction_, tournamentAction_}) {
        board->addButton(action, Qt::ToolButtonIconOnly);
    }
    board->addButton(nextRoundAction_, Qt::ToolButtonTextOnly);
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(board);
    column->addWidget(&view, 1);
    return holder;
}

void Arena::fillRunMenu(QMenu& menu) const {
    menu.addSeparator();
    menu.addActions({setUpAction_, nextRoundAction_, resetScoreAction_});
    menu.addSeparator();
    menu.addActions({hits_->previousAction, hits_->nextAction, hits_->replayAction});
}

void Arena::setUpMatch() {
    commitTyping();
    const Body* stadium = stadiumForMatch(document_.scene());
    const std::size_t tops = document_.scene().tops.size();
    QStringList missing;
    if (stadium == nullptr) {
        missing.append(tr(
            "It needs a stadium: add one from the Add menu, or stand the tops on other scenery."));
    }
    if (tops < 2) {
        missing.append(tr("It needs two tops or more, and the scene has %1.").arg(tops));
    }
    const QString refusal = tr("A match cannot be set up yet.");
    if (stadium == nullptr || !missing.isEmpty()) {
        showError(&window_, refusal, missing.join('\n'));
        return;
    }
    const auto setUp = [id = stadium->id](Scene& scene) { scene.match = Match{.stadium = id}; };
    if (document_.edit(tr("Set up match"), setUp, document_.refusalAs(refusal))) {
        document_.run().setRound(0);
        score_->clear();
    }
}

void Arena::playNextRound() {
    commitTyping();
    try {
        document_.run().setRound(score_->nextRound());
        if (score_->winner()) {
            score_->clear();
        }
        document_.run().play();
    } catch (const InputError& error) {
        showError(&window_, tr("The next round cannot be played."), error.what());
    }
}

void Arena::showState() {
    const bool hasMatch = document_.scene().match.has_value();
    setUpAction_->setEnabled(!hasMatch);
    nextRoundAction_->setEnabled(hasMatch);
    nextRoundAction_->setText(score_->winner() ? tr("&Next Match") : tr("&Next Round"));
    resetScoreAction_->setEnabled(hasMatch &&
                                  (score_->rounds() > 0 || document_.run().round() > 0));
}

} // namespace polhode::ui
