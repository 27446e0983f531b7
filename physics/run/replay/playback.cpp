#include "physics/run/replay/playback.h"

#include "physics/run/replay/recording.h"
#include "physics/run/run_alike.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace polhode {

namespace {

constexpr auto ticksPerSample =
    static_cast<std::int64_t>(Simulation::ticksPerSecond / samplesPerSecond);

/// The greatest lag (real seconds). Any more is dropped, so that a slow run never races to catch
/// up.
constexpr double longestLag = 0.1;

/// Below this speed a screen frame spans so few ticks that whole ones would judder.
constexpr double slowMotionBelow = 0.2;

/// A tolerance, in steps, so that rounding does not put a time on the grid just before its step.
constexpr double stepGridSlack = 1e-6;

/// One stop may be located twice, to within far less than this (s).
constexpr double sameStopSeconds = 1e-9;

} // namespace

Playback::Playback(Simulation start, MemoryBudget budget)
    : now_{std::move(start)}, history_(now_, budget.history()),
      latestScene_(now_.simulation.scene()) {
    due_ = shown_ = now_.simulation.time();
    sampleIfDue(true);
    // Take the first checkpoint again, after the sample, since sampling resets the mean forces.
    history_ = History(now_, budget.history());
}

void Playback::play() {
    stops_ = Stops::Heed;
    mode_ = Mode::Playing;
    due_ = shown_;
}

void Playback::pause() {
    mode_ = Mode::Paused;
    due_ = shown_;
}

void Playback::runTo(double time, Stops stops) {
    stops_ = stops;
    mode_ = Mode::Seeking;
    due_ = std::max(time, shown_);
}

void Playback::step() {
    const double rate = stepsPerSecond();
    const double from = mode_ == Mode::Seeking ? due_ : shown_;
    runTo((std::floor(from * rate + stepGridSlack) + 1) / rate);
}

void Playback::stepBack() {
    const double rate = stepsPerSecond();
    seek((std::ceil(shown_ * rate - stepGridSlack) - 1) / rate);
}

void Playback::seek(double time) {
    const Reach reach = history_.reach();
    soughtTick_ =
        std::llround(std::clamp(time, reach.earliest, reach.end) * Simulation::ticksPerSecond);
    const std::int64_t present = now_.simulation.tick();
    if (present > soughtTick_ || present < history_.checkpointFor(soughtTick_).simulation.tick()) {
        restore(soughtTick_);
    }
    mode_ = Mode::Paused;
    stopsAfter_ = due_ = shown_ = static_cast<double>(soughtTick_) / Simulation::ticksPerSecond;
    stop_.reset();
}

void Playback::rollBack() {
    const std::int64_t whole = std::min(now_.simulation.tick(), history_.lastTick());
    restore(whole);
    seek(static_cast<double>(whole) / Simulation::ticksPerSecond);
}

/// Goes back to the last checkpoint at or before the tick.
void Playback::restore(std::int64_t tick) {
    now_ = history_.checkpointFor(tick);
    history_.replayCommands(now_);
}

void Playback::apply(const Command& command) {
    while (isRewinding()) {
        tick();
    }
    const auto* edit = std::get_if<ReplaceScene>(&command);
    if (now_.simulation.tick() == history_.lastTick()) {
        carryOut(command);
    } else if (edit != nullptr && runAlike(*latestScene_, *edit->scene)) {
        history_.schedule(command, now_.simulation.sceneBytes());
    } else if (std::holds_alternative<LetGo>(command)) {
        history_.schedule(command, 0); // any live grab is at the end of the history
    } else {
        branch(command);
    }
    if (edit != nullptr) {
        latestScene_ = edit->scene;
    }
    // An edit that changes no motion, such as a new ruler, leaves the run at its stop.
    if (edit == nullptr || !stop_ || !runAlike(*stop_->scene, *latestScene_)) {
        stop_.reset();
        shown_ = now_.simulation.time();
    }
}

void Playback::branch(const Command& command) {
    std::vector<Command> commands;
    if (now_.handIsOn) {
        commands.emplace_back(LetGo{});
    }
    if (now_.simulation.scene() != latestScene_ && !std::holds_alternative<ReplaceScene>(command)) {
        commands.emplace_back(ReplaceScene{latestScene_});
    }
    commands.push_back(command);
    // Try the commands on a copy first, so that an error leaves the history intact.
    Simulation trial = now_.simulation;
    std::ranges::for_each(commands, [&](const Command& each) { trial.apply(each); });

    const double time = now_.simulation.time();
    history_.cut(now_);
    std::erase_if(samples_, [time](const Frame& sample) { return sample.time > time; });
    branch_ = std::min(branch_.value_or(time), time);
    std::ranges::for_each(commands, [this](const Command& each) { carryOut(each); });
}

void Playback::carryOut(const Command& command) {
    now_.apply(command);
    history_.log(command, now_);
}

void Playback::elapse(double seconds) {
    if (mode_ == Mode::Playing && !isRewinding()) {
        due_ = std::isinf(speed_)
                   ? infinity
                   : std::min(due_ + speed_ * seconds, nextTickTime() + speed_ * longestLag);
    }
}

bool Playback::advance() {
    if (isRewinding()) {
        tick();
        return true;
    }
    if (mode_ == Mode::Paused) {
        return false;
    }
    stop_.reset();
    const bool isDue = nextTickTime() <= due_;
    const bool showsBetween = !isDue && (mode_ == Mode::Seeking || speed_ < slowMotionBelow);
    if (pausesAtStop(showsBetween ? due_ : 0)) {
        return false;
    }
    if (isDue) {
        tick();
        shown_ = now_.simulation.time();
        pausesAtStop(0);
        return true;
    }
    if (showsBetween) {
        shown_ = due_;
    }
    if (mode_ == Mode::Seeking) {
        mode_ = Mode::Paused;
    }
    return false;
}

/// Looks at the last tick, and ahead as far as `until`.
bool Playback::pausesAtStop(double until) {
    if (stops_ == Stops::Heed) {
        stop_ = now_.simulation.stopBetween(stopsAfter_ + sameStopSeconds, until);
    } else {
        stopsAfter_ = std::max(until, now_.simulation.time());
    }
    if (stop_) {
        stopsAfter_ = due_ = shown_ = stop_->time;
        mode_ = Mode::Paused;
    }
    return stop_.has_value();
}

Frame Playback::frame() const {
    // A copy, as sampling would restart the means of the contact forces.
    const Simulation& simulation = now_.simulation;
    Frame frame = stop_                        ? *stop_
                  : shown_ > simulation.time() ? Simulation(simulation).sample(shown_)
                                               : simulation.frame();
    dressAs(frame, latestScene_);
    return frame;
}

std::vector<Frame> Playback::takeSamples() {
    return std::exchange(samples_, {});
}

std::optional<double> Playback::takeBranch() {
    return std::exchange(branch_, {});
}

void Playback::tick() {
    now_.simulation.step();
    const bool isNew = now_.simulation.tick() > history_.lastTick();
    sampleIfDue(isNew);
    if (isNew) {
        history_.extend(now_);
    } else {
        history_.replayCommands(now_);
    }
}

/// A replay samples too, so that the first new sample's mean forces span the usual time.
void Playback::sampleIfDue(bool isNew) {
    if (now_.simulation.tick() % ticksPerSample == 0) {
        const std::int64_t index = now_.simulation.tick() / ticksPerSample;
        Frame sample = now_.simulation.sample(static_cast<double>(index) / samplesPerSecond);
        if (isNew) {
            for (SoftSample& soft : sample.softBodies) {
                soft.nodeVelocities = std::vector<Eigen::Vector3f>(); // frees half its memory
            }
            samples_.push_back(std::move(sample));
        }
    }
}

double Playback::stepsPerSecond() const {
    return speed_ < slowMotionBelow ? Simulation::ticksPerSecond : samplesPerSecond;
}

double Playback::nextTickTime() const {
    return static_cast<double>(now_.simulation.tick() + 1) / Simulation::ticksPerSecond;
}

} // namespace polhode
