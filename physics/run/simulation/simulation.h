#pragma once

#include "physics/run/simulation/command.h"
#include "physics/scene/frame/frame.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace polhode {

/// What to do when `world.stop_when` turns true.
enum class Stops { Ignore, Heed };

/// A run of a scene, on the caller's thread. It is a value: a copy is a checkpoint, and goes on
/// exactly as the original does.
class Simulation {
public:
    static constexpr double ticksPerSecond = 1000;

    /// Throws `InputError` if the scene cannot be simulated.
    explicit Simulation(std::shared_ptr<const Scene> scene);
    explicit Simulation(Scene scene);
    Simulation(const Simulation& other);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(const Simulation& other);
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    const std::shared_ptr<const Scene>& scene() const;
    std::int64_t tick() const;
    double time() const { return static_cast<double>(tick()) / ticksPerSecond; }

    /// Advances one tick. Throws `DivergenceError`, for want of memory too.
    void step();

    /// Keeps every body awake from now on, so that a benchmark measures stepping.
    void forbidSleep();

    /// Leaves the free-body forces out of frames from now on, for a caller that draws nothing.
    void omitForces();

    /// Throws `InputError`, and then leaves the run as it was.
    void apply(const Command& command);

    /// How the match stands at the present tick.
    const Standing& standing() const;

    /// The present tick, for drawing. Its contact forces are those of the last tick.
    Frame frame() const;

    /// Steps to the last tick at or before `time`, and gives the state at exactly `time`, with the
    /// mean contact forces since the previous sample. Sampling never changes the motion. If stops
    /// are heeded and one comes first, it gives the frame of that moment instead.
    Frame sample(double time, Stops stops = Stops::Ignore);

    /// Whether `world.stop_when` turned true in the last tick, or at the start before any.
    bool hasJustStopped() const;

    /// The frame at which it did so, or will within the next tick and by `until`, if that is later
    /// than `after`.
    std::optional<Frame> stopBetween(double after, double until) const;

    struct Approximation {
        double penetration = 0; ///< the deepest, at either end of a stride that is under way
        int approximateBodies = 0;
    };
    /// Two figures of `frame`, without its copy of every body.
    Approximation approximation() const;

    struct Intrusion {
        Id a;
        Id b;
        double depth; ///< (m)
    };
    /// The pairs of bodies that are noticeably inside each other now.
    std::vector<Intrusion> overlaps() const;
    /// One line for each of those.
    std::vector<std::string> overlapWarnings() const;

    /// Estimates of memory: what a copy may keep alive by itself, and what all copies share.
    std::size_t stateBytes() const;
    std::size_t sceneBytes() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace polhode
