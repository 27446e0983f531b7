#include "physics/run/playback.h"

#include "physics/run/recording.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace polhode {

namespace {

constexpr auto ticksPerSample =
    static_cast<std::int64_t>(Simulation::ticksPerSecond / samplesPerSecond);

/// Real seconds. A run that falls further behind forgets the rest, so it never races to catch up.
constexpr double longestLag = 0.1;

/// Below this speed a screen frame spans so few ticks that whole ones would judder.
constexpr double slowMotionBelow = 0.2;

/// In steps: keeps a time that is on the grid, but for rounding, from counting as before it.
constexpr double stepGridSlack = 1e-6;

} // namespace

Playback::Playback(Simulation start) : simulation_(std::move(start)) {
    due_ = shown_ = simulation_.time();
    sampleIfDue();
}

void Playback::play() {
    mode_ = Mode::Playing;
    due_ = shown_;
}

void Playback::pause() {
    mode_ = Mode::Paused;
    due_ = shown_;
}

void Playback::runTo(double time) {
    mode_ = Mode::Seeking;
    due_ = std::max(time, shown_);
}

void Playback::step() {
    const double rate = speed_ < slowMotionBelow ? Simulation::ticksPerSecond : samplesPerSecond;
    const double from = mode_ == Mode::Seeking ? due_ : shown_;
    runTo((std::floor(from * rate + stepGridSlack) + 1) / rate);
}

void Playback::apply(const Command& command) {
    simulation_.apply(command);
    shown_ = simulation_.time();
}

void Playback::elapse(double seconds) {
    if (mode_ == Mode::Playing) {
        due_ = std::isinf(speed_)
                   ? infinity
                   : std::min(due_ + speed_ * seconds, nextTickTime() + speed_ * longestLag);
    }
}

bool Playback::advance() {
    if (mode_ == Mode::Paused) {
        return false;
    }
    if (nextTickTime() <= due_) {
        simulation_.step();
        shown_ = simulation_.time();
        sampleIfDue();
        return true;
    }
    if (mode_ == Mode::Seeking || speed_ < slowMotionBelow) {
        shown_ = due_;
    }
    if (mode_ == Mode::Seeking) {
        mode_ = Mode::Paused;
    }
    return false;
}

Frame Playback::frame() const {
    // A copy, as sampling would restart the means of the contact forces.
    return shown_ > simulation_.time() ? Simulation(simulation_).sample(shown_)
                                       : simulation_.frame();
}

std::vector<Frame> Playback::takeSamples() {
    return std::exchange(samples_, {});
}

void Playback::sampleIfDue() {
    if (simulation_.tick() % ticksPerSample == 0) {
        const std::int64_t index = simulation_.tick() / ticksPerSample;
        samples_.push_back(simulation_.sample(static_cast<double>(index) / samplesPerSecond));
    }
}

double Playback::nextTickTime() const {
    return static_cast<double>(simulation_.tick() + 1) / Simulation::ticksPerSecond;
}

} // namespace polhode
