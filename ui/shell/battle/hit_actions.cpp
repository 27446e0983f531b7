#include "ui/shell/battle/hit_actions.h"

#include "ui/document/run.h"
#include "ui/kit/actions.h"
#include "ui/kit/typing.h"

#include <QAction>

#include <algorithm>
#include <iterator>
#include <utility>

namespace polhode::ui {

namespace {

/// A replay spans 0.3 s around the hit and takes 3 real seconds. In that time the tops close from a
/// few centimetres and fly apart.
constexpr double hitReplaySpeed = 0.1;
constexpr double hitReplayLead = 0.12;
constexpr double hitReplayTrail = 0.18;

/// A seek shows the nearest sample first, so a time this close to a hit counts as on it.
constexpr double onHitSlack = 0.6 / samplesPerSecond;

} // namespace

HitActions::HitActions(Run& run, QObject* parent)
    : QObject(parent),
      previousAction(makeAction(this, {"previous-hit", tr("Pre&vious Hit"), "hit-previous",
                                       Qt::CTRL | Qt::Key_Left, tr("Go to the previous hit")})),
      nextAction(makeAction(this, {"next-hit", tr("Ne&xt Hit"), "hit-next",
                                   Qt::CTRL | Qt::Key_Right, tr("Go to the next hit")})),
      replayAction(
          makeAction(this, {"replay-hit", tr("Repla&y Hit"), "hit-replay", Qt::CTRL | Qt::Key_R,
                            tr("Replay the last hit in slow motion")})),
      run_(run) {
    connect(previousAction, &QAction::triggered, this,
            [this] { goTo(hitBefore(run_.frame()->time - onHitSlack)); });
    connect(nextAction, &QAction::triggered, this,
            [this] { goTo(hitAfter(run_.frame()->time + onHitSlack)); });
    connect(replayAction, &QAction::triggered, this, &HitActions::beginReplay);
    connect(&run, &Run::frameChanged, this, &HitActions::followRun);
    // A pause, a seek or a reset ends a replay. So does a speed of the user's own, which stays.
    connect(&run, &Run::playingChanged, this, &HitActions::endReplay);
    connect(&run, &Run::speedChanged, this, [this] { replay_.reset(); });
    followRun();
}

std::optional<double> HitActions::hitBefore(double time) const {
    const auto later = std::ranges::lower_bound(run_.hits(), time, {}, &Hit::time);
    if (later == run_.hits().begin() || std::prev(later)->time < run_.reach().earliest) {
        return std::nullopt;
    }
    return std::prev(later)->time;
}

std::optional<double> HitActions::hitAfter(double time) const {
    const auto later = std::ranges::lower_bound(run_.hits(), time, {}, &Hit::time);
    return later == run_.hits().end() ? std::nullopt : std::optional(later->time);
}

void HitActions::goTo(std::optional<double> hit) {
    if (hit) {
        commitTyping();
        run_.seek(*hit);
    }
}

void HitActions::beginReplay() {
    const double now = run_.frame()->time;
    const auto last = hitBefore(now + onHitSlack);
    const auto hit = last ? last : hitAfter(now);
    if (!hit) {
        return;
    }
    const Replay replay = replay_.value_or(Replay{*hit, run_.speed(), run_.isPlaying()});
    goTo(replay.hit - hitReplayLead);
    run_.setSpeed(std::min(hitReplaySpeed, replay.speed));
    run_.play();
    replay_ = replay;
}

void HitActions::endReplay() {
    if (const auto replay = std::exchange(replay_, std::nullopt)) {
        run_.setSpeed(replay->speed);
    }
}

void HitActions::followRun() {
    if (replay_ && run_.frame()->time >= replay_->hit + hitReplayTrail) {
        const Replay replay = *replay_;
        if (!replay.wasPlaying) {
            // Return to the replayed hit, so that Previous, Next and Replay count from it.
            run_.seek(replay.hit);
        }
        endReplay();
    }
    const double now = run_.frame()->time;
    const bool previous = !run_.hasStopped() && hitBefore(now - onHitSlack).has_value();
    previousAction->setEnabled(previous);
    nextAction->setEnabled(!run_.hasStopped() && hitAfter(now + onHitSlack).has_value());
    replayAction->setEnabled(!run_.hasStopped() && hitAfter(run_.reach().earliest).has_value());
}

} // namespace polhode::ui
