#include "physics/dynamics/approximate/berths.h"

#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/model/live_values.h"
#include "physics/dynamics/model/soft_body/soft_body_motion.h"

#include <algorithm>

namespace polhode {
namespace {

/// The space that each may sweep in this time.
std::vector<Bounds> sweptSpaces(const Model& model, const State& state, double duration) {
    std::vector<Bounds> spaces;
    spaces.reserve(state.softBodies.size() + model.steering.size());
    for (std::size_t i = 0; const SoftBodyState& body : state.softBodies) {
        spaces.push_back(widened(boundsOf(body), model.softBodies[i++].radius +
                                                     nodeMarginOf(body, model.laws, duration)));
    }
    for (const auto& [index, velocity] : model.steering) {
        const BodyModel& constants = model.bodies[index];
        if (const BodyState& body = state.bodies[index];
            body.isSteered && !constants.pieces.empty()) {
            spaces.push_back(widened(boxOf(constants, body),
                                     motionMarginOf(constants, body, model.laws, duration)));
        }
    }
    return spaces;
}

/// Whether a joint, a force law or a formula links a dynamic body to what is known tick by tick.
bool areLinked(const Model& model, const State& state) {
    const auto isDynamic = [&](int body) {
        return body != worldBody && state.bodies[body].motion == Motion::Dynamic;
    };
    const auto isSteered = [&](int body) {
        return body != worldBody && state.bodies[body].isSteered;
    };
    const auto holdsDynamic = [&](const JointModel& joint) {
        return isDynamic(joint.bodyA) || isDynamic(joint.bodyB);
    };
    const auto holdsSteered = [&](const JointModel& joint) {
        return isSteered(joint.bodyA) || isSteered(joint.bodyB) ||
               (joint.gearing && isSteered(joint.carrier));
    };
    const auto linksSteered = [&](const auto& steering) {
        return !model.laws.naming(steering.first).empty() ||
               std::ranges::any_of(steering.second->bodies(), isDynamic);
    };
    const auto readsDynamic = [&](const ForceLaw* field) {
        return field->formulas() != nullptr &&
               std::ranges::any_of(field->formulas()->bodies(), isDynamic);
    };
    const auto drivesApproximate = [&](const auto& formula) {
        const JointModel& joint = model.joints[formula.first];
        return std::ranges::any_of(std::array{joint.bodyA, joint.bodyB}, [&](int body) {
            return body != worldBody && state.bodies[body].isApproximate();
        });
    };
    return std::ranges::any_of(model.softJoints, holdsDynamic, &SoftJointModel::joint) ||
           std::ranges::any_of(model.laws.fields(), readsDynamic) ||
           std::ranges::any_of(model.steering, linksSteered) ||
           (!model.steering.empty() && std::ranges::any_of(model.joints, holdsSteered)) ||
           std::ranges::any_of(model.motorSpeeds, drivesApproximate) ||
           std::ranges::any_of(model.restLengths, drivesApproximate);
}

} // namespace

std::optional<std::vector<Bounds>> findBerths(const Model& model, const State& state, int ticks,
                                              const std::function<double(int)>& reachOf) {
    if (areLinked(model, state)) {
        return std::nullopt;
    }
    // In its last tick, a body must still have room for one more.
    std::vector<Bounds> berths = sweptSpaces(model, state, (ticks + 1) * tickLength);
    if (berths.empty()) {
        return berths;
    }
    BoundsTree tree;
    tree.build(berths);
    bool isClear = true;
    for (int i = 0; isClear && i < std::ssize(state.bodies); ++i) {
        const BodyState& body = state.bodies[i];
        if (body.motion == Motion::Dynamic && !model.bodies[i].pieces.empty()) {
            isClear = body.softContactLoad == nullptr;
            tree.forEachOverlap(widened(boxOf(model.bodies[i], body), reachOf(i)),
                                [&](int /*berth*/) { isClear = false; });
        }
    }
    return isClear ? std::optional(std::move(berths)) : std::nullopt;
}

bool keepToBerths(const Model& model, const State& state) {
    return state.berths.empty() ||
           std::ranges::equal(
               state.berths, sweptSpaces(model, state, tickLength),
               [](const Bounds& berth, const Bounds& space) { return berth.contains(space); });
}

} // namespace polhode
