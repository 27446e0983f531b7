#include "physics/run/simulation.h"

#include "physics/core/error.h"
#include "physics/core/overloaded.h"
#include "physics/dynamics/body_motion.h"
#include "physics/dynamics/edits.h"
#include "physics/dynamics/loads.h"
#include "physics/dynamics/observe.h"
#include "physics/dynamics/roster.h"
#include "physics/dynamics/sleep.h"
#include "physics/dynamics/soft_step/stride.h"
#include "physics/dynamics/soft_step/strides.h"
#include "physics/dynamics/step.h"
#include "physics/dynamics/survey.h"
#include "physics/run/frame_builder.h"
#include "physics/run/free_body.h"
#include "physics/run/recording.h"
#include "physics/run/referee.h"

#include <fmt/format.h>

#include <algorithm>

namespace polhode {
namespace {

static_assert(Simulation::ticksPerSecond * tickLength == 1);

/// A sample this close to a tick, in ticks, is on it.
constexpr double onTickTolerance = 1e-7;

/// Overlaps under this (m) come from rounded positions, and are not worth a warning.
constexpr double noticeableOverlap = 1e-5;

/// Nobody can keep a finger on one spot of a top that spins faster than this (rad/s), so it is
/// taken by its axis.
constexpr double blurredSpin = 30;

/// No step has led to the start, so its forces and accelerations are those of a moment later.
std::vector<ForceSample> borrowForces(const Model& model, State& state) {
    constexpr double moment = 2e-5;
    try {
        const State ahead = observe(model, state, moment).state;
        state.bearings = ahead.bearings;
        for (std::size_t i = 0; i < state.bodies.size(); ++i) {
            state.bodies[i].acceleration = ahead.bodies[i].acceleration;
            state.bodies[i].force = ahead.bodies[i].force;
            state.bodies[i].slip = ahead.bodies[i].slip;
        }
        for (std::size_t i = 0; i < state.joints.size(); ++i) {
            state.joints[i].force = ahead.joints[i].force;
        }
        for (std::size_t i = 0; i < state.deformables.size(); ++i) {
            state.deformables[i].pinForce = ahead.deformables[i].pinForce;
        }
        return forcesIn(model, ahead, 0);
    } catch (const DivergenceError&) {
        return {}; // the first step will report it
    }
}

} // namespace

struct Simulation::Parts {
    std::shared_ptr<const Model> model;
    State state;
    Referee referee;

    std::optional<Vec3> gust; ///< the wind that the user is blowing
    bool withForces = true;
    std::vector<ForceSample> startForces;

    // Where the last sample left off.
    double sampleTime = 0;
    std::vector<std::pair<Id, ContactLoad>> sampleImpulses;

    void replace(std::shared_ptr<const Scene> scene) {
        auto edited = std::make_shared<const Model>(compile(std::move(scene), gust));
        state = carryOver(*model, state, *edited);
        model = std::move(edited);
        referee.follow(*model);
    }

    int indexOf(Id id) const {
        const int index = model->indexOf(id);
        if (index < 0) {
            throw InputError("", "that body is no longer in the scene");
        }
        return index;
    }

    Frame frameAt(const Observation& seen, double time) const {
        Frame frame = frameOf(*model, seen, time);
        frame.standing = referee.standing();
        if (withForces) {
            frame.forces = time == 0 ? startForces : forcesIn(*model, seen.state, time);
        }
        return frame;
    }

    /// `hand.point` comes in the frame of the shape.
    void take(Id id, Hand hand) {
        const int index = indexOf(id);
        letGo();
        const BodyModel& constants = model->bodies[index];
        const BodyState& body = state.bodies[index];
        hand.point -= constants.center;
        const double spin = body.velocity.angular.dot(body.orientation * Vec3::UnitZ());
        if (isRound(constants) && std::abs(spin) > blurredSpin) {
            hand.point.head<2>().setZero();
        }
        setHand(*model, state, index, std::make_shared<const Hand>(hand));
    }

    void letGo() {
        interruptStride(*model, state);
        setHand(*model, state, 0, nullptr);
        setGust(std::nullopt);
    }

    void hold(const HoldNode& hand) {
        const DeformableModel* body = findById(model->deformables, hand.id);
        if (body == nullptr || hand.node < 0 || hand.node >= body->mass.size()) {
            throw InputError("", "that point of the soft body is no longer in the scene");
        }
        const auto index = body - model->deformables.data();
        letGo(); // which may compile a new model
        state.deformables[index].hand = {hand.node, hand.target, hand.force};
    }

    void setGust(const std::optional<Vec3>& wind) {
        if (wind != gust) {
            interruptStride(*model, state);
            gust = wind;
            replace(model->scene);
            wakeAround(*model, state, std::vector(state.bodies.size(), true));
        }
    }

    void set(const SetMotion& change) {
        if (const DeformableModel* soft = findById(model->deformables, change.id)) {
            placeDeformable(*model, state, static_cast<int>(soft - model->deformables.data()),
                            change.orientation.value_or(Quat::Identity()), change.position,
                            change.velocity);
            return;
        }
        const int index = indexOf(change.id);
        interruptStride(*model, state);
        const BodyModel& constants = model->bodies[index];
        const BodyState& body = state.bodies[index];
        const Pose pose = poseOf(constants, body);
        placeBody(*model, state, index,
                  makeBodyState(constants, model->world, change.motion.value_or(body.motion),
                                {change.position.value_or(pose.position),
                                 change.orientation.value_or(pose.orientation)},
                                change.velocity.value_or(body.velocity.linear),
                                change.angularVelocity.value_or(body.velocity.angular)));
    }

    void averageForces(const State& sampled, Frame& frame) {
        const double span = frame.time - sampleTime;
        sampleImpulses.resize(frame.bodies.size(), {Id::World, {}});
        for (std::size_t i = 0; i < frame.bodies.size(); ++i) {
            BodySample& body = frame.bodies[i];
            const ContactLoad& now = sampled.bodies[i].impulse;
            const auto& [id, then] = sampleImpulses[i];
            // A body that an edit has added or moved in the list keeps the last tick's force.
            if (span > 0 && (id == body.id || sampleTime == 0)) {
                body.normalForce = (now.normal - then.normal) / span;
                body.frictionForce = (now.friction - then.friction) / span;
            }
            sampleImpulses[i] = {body.id, now};
        }
        sampleTime = frame.time;
    }
};

Simulation::Simulation(std::shared_ptr<const Scene> scene) : parts_(std::make_unique<Parts>()) {
    parts_->model = std::make_shared<const Model>(compile(std::move(scene)));
    parts_->state = startingState(*parts_->model);
    parts_->referee.follow(*parts_->model);
    parts_->startForces = borrowForces(*parts_->model, parts_->state);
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
    polhode::step(*parts_->model, parts_->state);
    parts_->referee.judge(*parts_->model, parts_->state, time());
}

void Simulation::omitForces() {
    parts_->withForces = false;
}

const Standing& Simulation::standing() const {
    return parts_->referee.standing();
}

void Simulation::forbidSleep() {
    interruptStride(*parts_->model, parts_->state);
    parts_->state.maySleep = false;
    wakeAround(*parts_->model, parts_->state, std::vector(parts_->state.bodies.size(), true));
}

void Simulation::apply(const Command& command) {
    std::visit(Overloaded{
                   [&](const ReplaceScene& edit) { parts_->replace(edit.scene); },
                   [&](const SetMotion& change) { parts_->set(change); },
                   [&](const Grab& grab) {
                       parts_->take(grab.id, {.point = grab.point, .target = grab.target});
                   },
                   [&](const Push& push) { parts_->take(push.id, {push.point, push.force}); },
                   [&](const HoldNode& hand) { parts_->hold(hand); },
                   [&](const Blow& blow) { parts_->setGust(blow.wind); },
                   [&](const LetGo&) { parts_->letGo(); },
               },
               command);
}

Frame Simulation::frame() const {
    const Observation seen = observe(*parts_->model, parts_->state, 0);
    Frame frame = parts_->frameAt(seen, time());
    addNodeVelocities(seen.state, frame);
    return frame;
}

Frame Simulation::sample(double time) {
    const double ticks = time * ticksPerSecond;
    while (static_cast<double>(tick() + 1) <= ticks + onTickTolerance) {
        step();
    }
    const double beyond = ticks - static_cast<double>(tick());
    const Observation seen =
        observe(*parts_->model, parts_->state, beyond > onTickTolerance ? beyond * tickLength : 0);
    Frame frame = parts_->frameAt(seen, time);
    parts_->averageForces(seen.state, frame);
    return frame;
}

Simulation::Approximation Simulation::approximation() const {
    const State& state = parts_->state;
    Approximation found{.softStepBodies = static_cast<int>(state.roster->soft.size())};
    const auto takeDeepest = [&](const auto& bodies) {
        for (const auto& body : bodies) {
            found.penetration = std::max(found.penetration, body.penetration);
        }
    };
    takeDeepest(state.bodies);
    takeDeepest(state.deformables);
    if (state.stride) {
        takeDeepest(*state.stride->bodies);
    }
    return found;
}

std::size_t Simulation::stateBytes() const {
    const State& state = parts_->state;
    const auto bytesIn = [](const auto& list) { return list.size() * sizeof(list.front()); };
    // The roster's lists and trees hold a few boxes for each body.
    const std::size_t roster = 4 * sizeof(Bounds) * state.bodies.size();
    const std::size_t stepped = bytesIn(state.bodies) + bytesIn(state.joints) +
                                bytesIn(state.bearings) + bytesIn(*state.warmStarts);
    std::size_t nodes = bytesIn(state.nodeWarmStarts);
    for (const DeformableState& soft : state.deformables) {
        nodes += sizeof(double) * (2 * soft.positions.size() + 2 * soft.tensions[0].size());
    }
    return sizeof(Parts) + nodes + (state.stride ? 2 : 1) * stepped + roster +
           bytesIn(state.contacts) + bytesIn(*state.dormant) + bytesIn(parts_->sampleImpulses) +
           bytesIn(parts_->startForces);
}

std::size_t Simulation::sceneBytes() const {
    const Model& model = *parts_->model;
    std::size_t bytes = bytesOf(*model.scene) + model.joints.size() * sizeof(JointModel);
    for (const BodyModel& body : model.bodies) {
        bytes += sizeof(BodyModel) + body.pieces.size() * (sizeof(Piece) + 2 * sizeof(Bounds));
    }
    for (const DeformableModel& soft : model.deformables) {
        // Its mesh, its runs and its patches each hold about this much.
        bytes += 3 * soft.mesh->springs.size() * sizeof(SoftSpring);
    }
    return bytes;
}

std::vector<std::string> Simulation::overlapWarnings() const {
    const Model& model = *parts_->model;
    const Scene& scene = *model.scene;
    const auto name = [&](std::size_t i) -> const std::string& {
        return i < scene.bodies.size() ? scene.bodies[i].name
                                       : scene.tops[i - scene.bodies.size()].name;
    };
    std::vector<std::string> warnings;
    for (const Overlap& overlap : overlapsIn(model, observe(model, parts_->state, 0).state)) {
        if (overlap.depth > noticeableOverlap) {
            warnings.push_back(fmt::format("{} and {} start {:.4g} mm inside each other",
                                           name(overlap.bodyA), name(overlap.bodyB),
                                           overlap.depth * 1e3));
        }
    }
    return warnings;
}

} // namespace polhode
