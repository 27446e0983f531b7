#include "physics/run/simulation.h"

#include "physics/core/error.h"
#include "physics/core/overloaded.h"
#include "physics/dynamics/approximate/stride.h"
#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/step/compile.h"
#include "physics/dynamics/step/edits.h"
#include "physics/dynamics/step/observe.h"
#include "physics/dynamics/step/step.h"
#include "physics/dynamics/step/survey.h"
#include "physics/geometry/mesh_data.h"
#include "physics/run/frame_builder.h"
#include "physics/run/free_body.h"
#include "physics/run/recording.h"
#include "physics/run/referee.h"
#include "physics/scene/stand_in.h"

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

/// No step has led to the start, so its forces and accelerations are those of a moment later.
std::vector<ForceSample> borrowForces(const Model& model, State& state, Workspace& workspace) {
    constexpr double moment = 2e-5;
    try {
        const State ahead = observe(model, state, workspace, moment);
        state.reactions = ahead.reactions;
        for (std::size_t i = 0; i < state.bodies.size(); ++i) {
            state.bodies[i].acceleration = ahead.bodies[i].acceleration;
            state.bodies[i].force = ahead.bodies[i].force;
            state.bodies[i].slip = ahead.bodies[i].slip;
        }
        for (std::size_t i = 0; i < state.joints.size(); ++i) {
            state.joints[i].push = ahead.joints[i].push;
        }
        for (std::size_t i = 0; i < state.softBodies.size(); ++i) {
            state.softBodies[i].pinForce = ahead.softBodies[i].pinForce;
        }
        return forcesIn(model, ahead, 0);
    } catch (const DivergenceError&) {
        return {}; // the first step will report it
    }
}

} // namespace

/// A workspace that is made when it is first needed, so that a checkpoint never has one.
class OwnWorkspace {
public:
    OwnWorkspace() = default;
    OwnWorkspace(const OwnWorkspace& /*other*/) {}
    OwnWorkspace& operator=(const OwnWorkspace&) = delete;

    Workspace& operator()() const {
        if (!workspace_) {
            workspace_ = std::make_unique<Workspace>();
        }
        return *workspace_;
    }

    void release() { workspace_.reset(); }

private:
    mutable std::unique_ptr<Workspace> workspace_;
};

struct Simulation::Parts {
    std::shared_ptr<const Model> model;
    State state;
    OwnWorkspace workspace;
    Referee referee;

    const MeshData* standIn = nullptr;
    std::optional<Vec3> gust; ///< the wind that the user is blowing
    bool withForces = true;
    std::vector<ForceSample> startForces;

    // Where the last sample left off.
    double sampleTime = 0;
    std::vector<std::pair<Id, ContactLoad>> sampleImpulses;

    /// Runs `work`. If memory runs out, the scratch is given back, so that there is some to go on
    /// with.
    template <class Error, class Work>
    auto withinMemory(Work work) {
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

    void start(std::shared_ptr<const Scene> scene) {
        model = std::make_shared<const Model>(compile(std::move(scene)));
        standIn = standInOf(*model->scene);
        state = startingState(*model);
        referee.follow(*model);
        startForces = borrowForces(*model, state, workspace());
        workspace.release(); // a start is often only kept, to be copied
    }

    void step() {
        if (standIn != nullptr) {
            throw DivergenceError("the scene cannot run without its model " + standIn->fault);
        }
        polhode::step(*model, state, workspace());
        if (referee.isWatching()) {
            // Approximate bodies are stored as their stride began.
            const std::optional<State> seen =
                state.stride ? std::optional(observe(0)) : std::nullopt;
            referee.judge(*model, seen ? *seen : state,
                          static_cast<double>(state.tick) / ticksPerSecond);
        }
    }

    void replace(std::shared_ptr<const Scene> scene) {
        auto edited = std::make_shared<const Model>(compile(std::move(scene), gust));
        state = carryOver(*model, state, *edited, workspace());
        model = std::move(edited);
        standIn = standInOf(*model->scene);
        referee.follow(*model);
    }

    int indexOf(Id id) const {
        const int index = model->indexOf(id);
        if (index < 0) {
            throw InputError("", "that body is no longer in the scene");
        }
        return index;
    }

    Frame frameAt(const State& seen, double time) const {
        Frame frame = frameOf(*model, seen, time);
        frame.standing = referee.standing();
        if (withForces) {
            frame.forces = time == 0 ? startForces : forcesIn(*model, seen, time);
        }
        return frame;
    }

    State observe(double time) const { return polhode::observe(*model, state, workspace(), time); }

    void take(Id id, const Hand& hand) {
        const int index = indexOf(id);
        setGust(std::nullopt);
        takeHold(*model, state, workspace(), index, hand);
    }

    void letGo() {
        polhode::letGo(*model, state, workspace());
        setGust(std::nullopt);
    }

    void hold(const HoldNode& hand) {
        const SoftBodyModel* body = findById(model->softBodies, hand.id);
        if (body == nullptr || hand.node < 0 || hand.node >= body->mass.size()) {
            throw InputError("", "that point of the soft body is no longer in the scene");
        }
        const auto index = body - model->softBodies.data();
        letGo(); // which may compile a new model
        state.softBodies[index].hand = {hand.node, hand.target, hand.force};
    }

    void setGust(const std::optional<Vec3>& wind) {
        if (wind != gust) {
            wakeAll(*model, state, workspace());
            gust = wind;
            replace(model->scene);
        }
    }

    void set(const SetMotion& change) {
        const Placement placement{change.motion, change.position, change.orientation,
                                  change.velocity, change.angularVelocity};
        if (const SoftBodyModel* soft = findById(model->softBodies, change.id)) {
            placeSoftBody(*model, state, static_cast<int>(soft - model->softBodies.data()),
                          placement);
        } else {
            placeBody(*model, state, workspace(), indexOf(change.id), placement);
        }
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
    parts_->withinMemory<InputError>([&] { parts_->start(std::move(scene)); });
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
    parts_->withForces = false;
}

const Standing& Simulation::standing() const {
    return parts_->referee.standing();
}

void Simulation::forbidSleep() {
    wakeAll(*parts_->model, parts_->state, parts_->workspace());
    parts_->state.maySleep = false;
}

void Simulation::apply(const Command& command) {
    std::visit(Overloaded{
                   [&](const ReplaceScene& edit) {
                       parts_->withinMemory<InputError>([&] { parts_->replace(edit.scene); });
                   },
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
    const State seen = parts_->observe(0);
    Frame frame = parts_->frameAt(seen, time());
    addNodeVelocities(seen, frame);
    return frame;
}

Frame Simulation::sample(double time) {
    const double ticks = time * ticksPerSecond;
    while (static_cast<double>(tick() + 1) <= ticks + onTickTolerance) {
        step();
    }
    const double beyond = ticks - static_cast<double>(tick());
    const State seen = parts_->withinMemory<DivergenceError>(
        [&] { return parts_->observe(beyond > onTickTolerance ? beyond * tickLength : 0); });
    Frame frame = parts_->frameAt(seen, time);
    parts_->averageForces(seen, frame);
    return frame;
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
    const State& state = parts_->state;
    const auto bytesIn = [](const auto& list) { return list.size() * sizeof(list.front()); };
    // The sets' lists and trees hold a few boxes for each body.
    const std::size_t sets = 4 * sizeof(Bounds) * state.bodies.size();
    const std::size_t stepped = bytesIn(state.bodies) + bytesIn(state.joints) +
                                bytesIn(state.reactions) + bytesIn(*state.warmStarts);
    std::size_t nodes = bytesIn(state.nodeWarmStarts);
    for (const SoftBodyState& soft : state.softBodies) {
        nodes += sizeof(double) * (2 * soft.positions.size() + 2 * soft.tensions[0].size());
    }
    return sizeof(Parts) + nodes + (state.stride ? 2 : 1) * stepped + sets +
           bytesIn(state.contacts) + bytesIn(*state.sleepingContacts) +
           bytesIn(*state.sleepingWarmStarts) + bytesIn(parts_->sampleImpulses) +
           bytesIn(parts_->startForces);
}

std::size_t Simulation::sceneBytes() const {
    const Model& model = *parts_->model;
    std::size_t bytes = bytesOf(*model.scene) + model.joints.size() * sizeof(JointModel);
    for (const BodyModel& body : model.bodies) {
        bytes += sizeof(BodyModel) + body.pieces.size() * (sizeof(Piece) + 2 * sizeof(Bounds));
    }
    for (const SoftBodyModel& soft : model.softBodies) {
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
    for (const Overlap& overlap : overlapsIn(model, parts_->observe(0))) {
        if (overlap.depth > noticeableOverlap) {
            warnings.push_back(fmt::format("{} and {} start {:.4g} mm inside each other",
                                           name(overlap.bodyA), name(overlap.bodyB),
                                           overlap.depth * 1e3));
        }
    }
    return warnings;
}

} // namespace polhode
