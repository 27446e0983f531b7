#include "physics/run/simulation/simulation.h"

#include "physics/core/error.h"
#include "physics/dynamics/approximate/stride.h"
#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/step/edits.h"
#include "physics/dynamics/step/step.h"
#include "physics/dynamics/step/survey.h"
#include "physics/run/simulation/frame_builder.h"
#include "physics/run/simulation/sampler.h"
#include "physics/scene/things.h"

#include <fmt/format.h>

#include <algorithm>
#include <new>

namespace polhode {
namespace {

static_assert(Simulation::ticksPerSecond * tickLength == 1);

/// A sample this close to a tick, in ticks, is on it.
constexpr double onTickTolerance = 1e-7;

/// Overlaps under this (m) come from rounded positions, and are not worth a warning.
constexpr double noticeableOverlap = 1e-5;

} // namespace

struct Simulation::Parts : RunningScene {
    Sampler sampler;

    Frame frameToShow(const RunInstant& seen) const {
        Frame frame = sampler.frameAt(*this, seen);
        addNodeVelocities(seen.state, frame);
        return frame;
    }

    /// At a time from the present tick up to the next.
    RunInstant instantAt(double time, Stops stops) {
        const double beyond = time * ticksPerSecond - static_cast<double>(state.tick);
        return withinMemory<DivergenceError>([&] {
            return instantAfter(beyond > onTickTolerance ? beyond * tickLength : 0,
                                stops == Stops::Heed);
        });
    }

    /// Runs `work`. If memory runs out, this frees the workspace, which leaves room to report the
    /// error.
    template <class Error, class Work>
    std::invoke_result_t<Work> withinMemory(Work work) {
        try {
            return work();
        } catch (const std::bad_alloc&) {
            workspace.release();
            if constexpr (std::is_same_v<Error, InputError>) {
                throw InputError("", "there is not enough memory for this scene");
            } else {
                throw DivergenceError(fmt::format("memory ran out at {:g} s", state.time()));
            }
        }
    }
};

Simulation::Simulation(std::shared_ptr<const Scene> scene) : parts_(std::make_unique<Parts>()) {
    parts_->withinMemory<InputError>([&] {
        parts_->start(std::move(scene));
        parts_->sampler.prime(*parts_);
        parts_->resumeWatch();
        parts_->checkStopAtStart();
        parts_->workspace.release(); // a start is often only kept, to be copied
    });
}

Simulation::Simulation(Scene scene) : Simulation(std::make_shared<const Scene>(std::move(scene))) {}

Simulation::Simulation(const Simulation& other) : parts_(std::make_unique<Parts>(*other.parts_)) {}

Simulation::Simulation(Simulation&& other) noexcept = default;

Simulation& Simulation::operator=(const Simulation& other) {
    return *this = Simulation(other);
}

Simulation& Simulation::operator=(Simulation&& other) noexcept = default;

Simulation::~Simulation() = default;

const std::shared_ptr<const Scene>& Simulation::scene() const {
    return parts_->model->scene;
}

std::int64_t Simulation::tick() const {
    return parts_->state.tick;
}

void Simulation::step() {
    parts_->withinMemory<DivergenceError>([this] { parts_->step(); });
}

void Simulation::omitForces() {
    parts_->sampler.omitForces();
}

const Standing& Simulation::standing() const {
    return parts_->referee.standing();
}

void Simulation::forbidSleep() {
    wakeAll(*parts_->model, parts_->state, parts_->workspace());
    parts_->state.maySleep = false;
}

void Simulation::apply(const Command& command) {
    parts_->withinMemory<InputError>([&] {
        applyCommand(*parts_, command);
        parts_->resumeWatch();
    });
}

Frame Simulation::frame() const {
    return parts_->frameToShow(parts_->instantAfter(0));
}

Frame Simulation::sample(double time, Stops stops) {
    const double ticks = time * ticksPerSecond;
    const auto isHeld = [&] { return stops == Stops::Heed && hasJustStopped(); };
    while (!isHeld() && static_cast<double>(tick() + 1) <= ticks + onTickTolerance) {
        step();
    }
    RunInstant seen = isHeld() ? *parts_->stop : parts_->instantAt(time, stops);
    seen.time = seen.isStop ? seen.time : time;
    Frame frame = parts_->sampler.frameAt(*parts_, seen);
    parts_->sampler.averageForces(seen.state, frame);
    return frame;
}

bool Simulation::hasJustStopped() const {
    return parts_->stop != nullptr;
}

std::optional<Frame> Simulation::stopBetween(double after, double until) const {
    if (hasJustStopped() && parts_->stop->time > after) {
        return parts_->frameToShow(*parts_->stop);
    }
    if (until > time() && stopConditionOf(*scene()) != nullptr) {
        if (const RunInstant seen = parts_->instantAt(until, Stops::Heed);
            seen.isStop && seen.time > after) {
            return parts_->frameToShow(seen);
        }
    }
    return std::nullopt;
}

Simulation::Approximation Simulation::approximation() const {
    const State& state = parts_->state;
    Approximation found{.approximateBodies = static_cast<int>(state.sets->approximate.size())};
    const auto takeDeepest = [&](const auto& bodies) {
        for (const auto& body : bodies) {
            found.penetration = std::max(found.penetration, body.penetration);
        }
    };
    takeDeepest(state.bodies);
    takeDeepest(state.softBodies);
    if (state.stride) {
        takeDeepest(*state.stride->bodies);
    }
    return found;
}

std::size_t Simulation::stateBytes() const {
    return sizeof(Parts) + bytesOf(parts_->state) + parts_->sampler.bytes();
}

std::size_t Simulation::sceneBytes() const {
    return bytesOf(*parts_->model);
}

std::vector<Simulation::Intrusion> Simulation::overlaps() const {
    const Model& model = *parts_->model;
    std::vector<Intrusion> found;
    for (const Overlap& overlap : overlapsIn(model, parts_->observe(0))) {
        if (overlap.depth > noticeableOverlap) {
            found.push_back({model.bodies.idOf(overlap.bodyA), model.bodies.idOf(overlap.bodyB),
                             overlap.depth});
        }
    }
    return found;
}

std::vector<std::string> Simulation::overlapWarnings() const {
    std::vector<std::string> warnings;
    for (const auto& [a, b, depth] : overlaps()) {
        warnings.push_back(fmt::format("{} and {} start {:.4g} mm inside each other",
                                       nameOf(*scene(), a), nameOf(*scene(), b), depth * 1e3));
    }
    return warnings;
}

} // namespace polhode
