#include "ui/document/run.h"

#include "physics/run/battle/rounds.h"
#include "physics/run/replay/worker.h"
#include "physics/run/run_alike.h"
#include "physics/scene/lesson.h"
#include "ui/document/editing/edit_rules.h"

#include <QTimer>

#include <algorithm>
#include <cmath>
#include <utility>

namespace polhode::ui {

namespace {

/// One frame of a 60 Hz screen.
constexpr int pollMilliseconds = 16;

} // namespace

Run::Run(std::shared_ptr<const Scene> scene)
    : scene_(std::move(scene)), start_(std::make_unique<Simulation>(scene_)),
      worker_(std::make_unique<Worker>()), poll_(new QTimer(this)) {
    poll_->setTimerType(Qt::PreciseTimer);
    poll_->setInterval(pollMilliseconds);
    connect(poll_, &QTimer::timeout, this, &Run::collect);
    reset();
}

Run::~Run() = default;

std::shared_ptr<const Frame> Run::frame() const {
    return frame_;
}

const Recording& Run::recording() const {
    return recording_;
}

bool Run::isPlaying() const {
    return playing_;
}

bool Run::isAtStart() const {
    return !begun_;
}

bool Run::isIdle() const {
    return !poll_->isActive();
}

bool Run::hasStopped() const {
    return stopped_;
}

double Run::speed() const {
    return speed_;
}

void Run::play() {
    if (playing_ || stopped_) {
        return;
    }
    begun_ = true;
    post(&Playback::play);
    setPlaying(true);
}

void Run::pause() {
    post(&Playback::pause);
    setPlaying(false);
}

void Run::step() {
    begun_ = true;
    post(&Playback::step);
    setPlaying(false);
}

void Run::runTo(double time, Stops stops) {
    begun_ = true;
    post([time, stops](Playback& playback) { playback.runTo(time, stops); });
    setPlaying(false);
}

void Run::seek(double time) {
    if (stopped_) {
        return;
    }
    time = std::clamp(time, reach_.earliest, reach_.end);
    begun_ = true;
    worker_->seek(time);
    if (!poll_->isActive()) {
        poll_->start();
    }
    setPlaying(false);
    if (const Frame* sample = recording_.nearest(time);
        sample != nullptr && std::abs(sample->time - time) < std::abs(frame_->time - time)) {
        Frame preview = *sample;
        dressAs(preview, start_->scene());
        frame_ = std::make_shared<const Frame>(std::move(preview));
        Q_EMIT frameChanged();
    }
}

void Run::stepBack() {
    post(&Playback::stepBack);
    setPlaying(false);
}

void Run::reset() {
    frame_ = std::make_shared<const Frame>(start_->frame());
    recording_.clear();
    hits_.clear();
    begun_ = stopped_ = false;
    reach_ = {};
    worker_->restart(*start_, budget_);
    post([speed = speed_](Playback& playback) { playback.setSpeed(speed); });
    setPlaying(false);
    Q_EMIT restarted();
    Q_EMIT frameChanged();
}

void Run::setSpeed(double speed) {
    if (speed > 0 && speed != speed_) {
        speed_ = speed;
        post([speed](Playback& playback) { playback.setSpeed(speed); });
        Q_EMIT speedChanged();
    }
}

const std::vector<Simulation::Intrusion>& Run::overlaps() const {
    if (!overlaps_) {
        overlaps_ = start_->overlaps();
    }
    return *overlaps_;
}

bool Run::canKeep() const {
    return recording_.samples().size() > 1 && kept_.size() < mostKeptRuns;
}

void Run::keep() {
    if (canKeep()) {
        editKept([this](auto& runs) { addKeptRun(runs, recording_.copyWithin(budget_.kept())); });
    }
}

void Run::clearKept() {
    editKept([](auto& runs) { runs.clear(); });
}

void Run::setBudget(MemoryBudget budget) {
    budget_ = budget;
    post([budget](Playback& playback) { playback.setBudget(budget); });
    editKept([](auto& /*runs*/) {});
}

void Run::editKept(const std::function<void(std::vector<KeptRun>&)>& change) {
    change(kept_);
    recording_.setBudget(budget_.samples() -
                         std::min(fitKeptRuns(kept_, budget_.kept()), budget_.kept()));
    Q_EMIT keptChanged();
    Q_EMIT frameChanged();
}

void Run::send(Command command) {
    if (isLocked(*scene_) && !std::holds_alternative<ReplaceScene>(command)) {
        Q_EMIT failed(QString::fromUtf8(lockRefusal().what()));
        return;
    }
    post([command = std::move(command)](Playback& playback) { playback.apply(command); });
}

void Run::setRound(int round) {
    const bool changed = round != round_;
    setStart(scene_, round);
    reset();
    if (changed) {
        Q_EMIT roundChanged();
    }
}

void Run::setStart(std::shared_ptr<const Scene> scene, int round) {
    *start_ = round == 0 ? Simulation(scene) : Simulation(sceneOfRound(*scene, round));
    overlaps_.reset();
    scene_ = std::move(scene);
    round_ = round;
}

/// A round under way takes the edit from now on, as any run does.
int Run::roundAfterEdit(const Scene& edited) const {
    if (round_ == 0 || !edited.match) {
        return 0;
    }
    const bool underWay = !isAtStart() && !hasStopped();
    return underWay || playAlike(*scene_, edited) ? round_ : 0;
}

void Run::beginAfresh() {
    reset();
    clearKept();
    // A speed that suited the last scene would make this one look frozen, or over at once.
    setSpeed(1);
}

void Run::followStart() {
    // After a rewind to time 0, an edit that changes no physics keeps the recorded run.
    const bool keepsFuture = isInThePast() && runAlike(*frame_->scene, *start_->scene());
    if ((isAtStart() && !keepsFuture) || stopped_) {
        reset();
    } else {
        send(ReplaceScene{start_->scene()});
    }
}

void Run::post(std::function<void(Playback&)> request) {
    worker_->post(std::move(request));
    // Restarting the timer on each request would starve it during a drag.
    if (!poll_->isActive()) {
        poll_->start();
    }
}

void Run::setPlaying(bool playing) {
    if (std::exchange(playing_, playing) != playing) {
        Q_EMIT playingChanged();
    }
}

/// Hits are further apart than samples, so each is the latest of some sample.
void Run::noteHit(const HitCount& hits) {
    static_assert(HitCount::gap > 1 / samplesPerSecond);
    if (hits.count > 0 && (hits_.empty() || hits.latest.time > hits_.back().time)) {
        hits_.push_back(hits.latest);
    }
}

void Run::collect() {
    Delivery delivery = worker_->collect();
    if (delivery.branch) {
        recording_.cutAfter(*delivery.branch);
        std::erase_if(hits_, [&](const Hit& hit) { return hit.time > *delivery.branch; });
    }
    reach_ = delivery.reach.value_or(reach_);
    for (Frame& sample : delivery.samples) {
        noteHit(sample.world.hits);
        recording_.append(std::move(sample));
    }
    const bool moved = delivery.frame || !delivery.samples.empty();
    if (delivery.frame) {
        frame_ = std::move(delivery.frame);
    }
    stopped_ = delivery.stopped;
    if (delivery.idle) {
        poll_->stop();
        begun_ = frame_->time > 0 || stopped_;
        setPlaying(false);
    }
    if (delivery.branch) {
        Q_EMIT branched();
    }
    if (moved) {
        Q_EMIT frameChanged();
    }
    if (!delivery.error.empty()) {
        Q_EMIT failed(QString::fromStdString(delivery.error));
    }
    if (isIdle()) {
        Q_EMIT becameIdle();
    }
}

} // namespace polhode::ui
