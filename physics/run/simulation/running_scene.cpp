#include "physics/run/simulation/running_scene.h"

#include "physics/dynamics/model/machines.h"
#include "physics/dynamics/step/compile.h"
#include "physics/dynamics/step/edits.h"
#include "physics/dynamics/step/observe.h"
#include "physics/dynamics/step/step.h"
#include "physics/geometry/mesh_data.h"
#include "physics/run/simulation/frame_builder.h"
#include "physics/run/simulation/simulation.h"
#include "physics/scene/body/stand_in.h"

namespace polhode {

namespace {

/// A stop this soon after a tick (s) is taken to be at it.
constexpr double onTickSeconds = 1e-9;

bool movesAlike(const BodyState& first, const BodyState& second) {
    constexpr double leastJump = 1e-6; // m/s, which a force alone cannot make in that time
    return (first.velocity.linear - second.velocity.linear).norm() < leastJump;
}

double timeAtTick(const State& state) {
    return static_cast<double>(state.tick) / Simulation::ticksPerSecond;
}

/// Takes `watch` from the tick of `from` to `end`, which is `span` later. Gives any stop on the
/// way.
std::optional<RunInstant> watchOver(const RunningScene& run, Watch& watch, const State& from,
                                    double span, const RunInstant& end) {
    const auto stateAfter = [&](double after) {
        return after < span ? polhode::observe(*run.model, from, run.workspace(), after)
                            : end.state;
    };
    const auto timeAfter = [&](double after) {
        return after < span ? timeAtTick(from) + after : end.time;
    };
    std::optional<Watch::Stop> stop =
        watch.advance(run.frameAt(end.state, end.time), span, [&](double after) {
            return run.frameAt(stateAfter(after), timeAfter(after));
        });
    if (!stop) {
        return std::nullopt;
    }
    RunInstant seen{timeAfter(stop->after), stateAfter(stop->after), std::move(stop->gates), true};
    if (stop->after < onTickSeconds) {
        // A stop such as "t > 2" falls just after a tick. So short a step gives no usable forces,
        // so the tick itself is reported, unless there was an impact in between.
        State atTick = stateAfter(0);
        if (std::ranges::equal(atTick.bodies, seen.state.bodies, movesAlike)) {
            seen.time = timeAtTick(from);
            seen.state = std::move(atTick);
        }
    }
    return seen;
}

} // namespace

void RunningScene::start(std::shared_ptr<const Scene> scene) {
    model = std::make_shared<const Model>(compile(std::move(scene)));
    standIn = standInOf(*model->scene);
    state = startingState(*model);
    referee.follow(*model);
    precession.follow(*model, state);
}

void RunningScene::step() {
    if (standIn != nullptr) {
        throw DivergenceError("the scene cannot run without its model " + standIn->fault);
    }
    const bool isWatched = Watch::isNeededFor(*model->scene);
    const bool mayBreak = !model->breakableJoints.empty();
    std::optional<State> before;
    // A tick in which a joint fails is taken again without it, so that it never bears too much.
    for (bool again = true; again;) {
        before = isWatched || mayBreak ? std::optional(state) : std::nullopt;
        polhode::step(*model, state, workspace());
        const std::optional<Id> failing =
            mayBreak ? failingJoint(*model, state.stride ? observe(0) : state) : std::nullopt;
        again = failing.has_value();
        if (again) {
            brokenJoints.push_back(*failing);
            auto weakened =
                std::make_shared<const Model>(compile(model->scene, gust, brokenJoints));
            state = std::move(*before);
            releaseBrokenJoints(*model, state, *weakened, workspace());
            model = std::move(weakened);
        }
    }
    precession.read(state);
    stop.reset();
    if (isWatched) {
        if (auto found =
                watchOver(*this, watch, *before, tickLength, {timeAtTick(state), observe(0)})) {
            stop = std::make_shared<const RunInstant>(std::move(*found));
        }
    }
    if (referee.isWatching()) {
        // Approximate bodies are stored as their stride began.
        const std::optional<State> seen = state.stride ? std::optional(observe(0)) : std::nullopt;
        referee.judge(*model, seen ? *seen : state, timeAtTick(state));
    }
}

void RunningScene::replace(std::shared_ptr<const Scene> scene) {
    auto edited = std::make_shared<const Model>(compile(std::move(scene), gust, brokenJoints));
    state = carryOver(*model, state, *edited, workspace());
    model = std::move(edited);
    standIn = standInOf(*model->scene);
    referee.follow(*model);
    precession.follow(*model, state);
}

State RunningScene::observe(double time) const {
    return polhode::observe(*model, state, workspace(), time);
}

Frame RunningScene::frameAt(const State& seen, double time) const {
    Frame frame = frameOf(*model, seen, time);
    precession.fill(frame);
    return frame;
}

RunInstant RunningScene::instantAfter(double time, bool heedsStop) const {
    RunInstant seen{timeAtTick(state) + time, observe(time), watch.gates()};
    if (time > 0 && Watch::isNeededFor(*model->scene)) {
        Watch ahead = watch;
        if (auto sooner = watchOver(*this, ahead, state, time, seen); sooner && heedsStop) {
            return std::move(*sooner);
        }
        seen.gates = ahead.gates();
    }
    return seen;
}

void RunningScene::resumeWatch() {
    stop.reset();
    if (Watch::isNeededFor(*model->scene)) {
        watch.follow(frameAt(observe(0), timeAtTick(state)));
    } else {
        watch = {};
    }
}

void RunningScene::checkStopAtStart() {
    if (stopConditionOf(*model->scene) != nullptr && watch.stopsAtStart(frameAt(observe(0), 0))) {
        stop = std::make_shared<const RunInstant>(RunInstant{0, observe(0), watch.gates(), true});
    }
}

} // namespace polhode
