#include "physics/dynamics/model/joint_motion.h"

#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/energy.h"
#include "physics/dynamics/model/live_values.h"
#include "physics/dynamics/model/soft_body/soft_body_motion.h"

namespace polhode {

JointGeometry geometryOf(const Model& model, const State& state, std::size_t joint) {
    const auto placeOf = [&](int body) {
        return body == worldBody ? Transform{} : polhode::placeOf(state.bodies[body]);
    };
    const JointModel& constants = model.joints[joint];
    JointGeometry geometry;
    measureJoint(constants, placeOf(constants.bodyA), placeOf(constants.bodyB),
                 state.joints[joint].coordinate, model.world.planar, geometry,
                 placeOf(constants.carrier));
    return geometry;
}

JointModel presentJoint(const Model& model, const State& state, int joint, double time) {
    JointModel present = model.joints[joint];
    if (const LiveValues* length = liveValuesOf(model.restLengths, joint)) {
        present.length =
            std::max(0.0, length->at(Instant{StateView(model, state), time}).linear.x());
    }
    return present;
}

JointGeometry geometryOf(const Model& model, const State& state, const SoftJointModel& joint) {
    const auto placeOf = [&](int body, const SoftJointModel::End& end) {
        if (end.softBody >= 0) {
            return Transform{Mat3::Identity(),
                             valueAt(end.point, state.softBodies[end.softBody].positions)};
        }
        return body == worldBody ? Transform{} : polhode::placeOf(state.bodies[body]);
    };
    JointGeometry geometry;
    measureJoint(joint.joint, placeOf(joint.joint.bodyA, joint.ends[0]),
                 placeOf(joint.joint.bodyB, joint.ends[1]), 0, model.world.planar, geometry);
    return geometry;
}

void remeasureJoints(const Model& model, State& state) {
    for (std::size_t i = 0; i < model.joints.size(); ++i) {
        state.joints[i].coordinate = geometryOf(model, state, i).coordinate.value;
        state.joints[i].easing = true;
    }
    followIdleJoints(model, state);
}

void followIdleJoints(const Model& model, State& state) {
    const auto isDynamic = [&](int body) {
        return body != worldBody && state.bodies[body].motion == Motion::Dynamic;
    };
    for (std::size_t i = 0; i < model.joints.size(); ++i) {
        const JointModel& joint = model.joints[i];
        if (joint.isBroken || (!isDynamic(joint.bodyA) && !isDynamic(joint.bodyB))) {
            state.joints[i].coordinate = geometryOf(model, state, i).coordinate.value;
            state.joints[i].push.setZero();
        }
    }
}

Vec3 forceOf(const JointModel& joint, const JointState& state, const JointGeometry& geometry) {
    const double tension = joint.stiffness * (geometry.coordinate.value - joint.length);
    return state.push - tension * geometry.coordinate.onA.linear;
}

} // namespace polhode
