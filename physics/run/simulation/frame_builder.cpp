#include "physics/run/simulation/frame_builder.h"

#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/energy.h"
#include "physics/dynamics/model/joint_motion.h"
#include "physics/dynamics/model/soft_body/soft_body_motion.h"

#include <algorithm>

namespace polhode {
namespace {

std::vector<Eigen::Vector3f> offsetsOf(const NodeField& field, const Vec3& origin) {
    std::vector<Eigen::Vector3f> offsets(field.rows());
    for (Eigen::Index i = 0; i < field.rows(); ++i) {
        offsets[i] = (Vec3(field.row(i)) - origin).cast<float>();
    }
    return offsets;
}

void addSoftBody(const SoftBodyModel& model, const SoftBodyState& state, const ForceLaws& laws,
                 Frame& frame) {
    const SoftBodyTotals totals = totalsOf(model, state);
    const double potential = fieldEnergy(laws, model, state);
    frame.softBodies.push_back(
        {model.id, totals.center, totals.velocity,
         state.positions.colwise().maxCoeff() - state.positions.colwise().minCoeff(),
         state.pinForce, totals.kinetic, potential, totals.elastic, model.mesh,
         offsetsOf(state.positions, totals.center)});
    WorldSample& world = frame.world;
    world.kinetic += totals.kinetic;
    world.potential += potential;
    world.elastic += totals.elastic;
    world.momentum += model.totalMass * totals.velocity;
    world.angularMomentum += angularMomentumOf(model, state);
    world.contacts += state.touchingPairs;
    world.penetration = std::max(world.penetration, state.penetration);
}

/// In the scene's order, which each of the model's two lists keeps.
void addJoints(const Model& model, const State& state, Frame& frame) {
    const auto add = [&](const JointModel& joint, const JointState& now,
                         const JointGeometry& geometry) {
        frame.joints.push_back({joint.id, geometry.anchorA, geometry.anchorB, geometry.axis,
                                forceOf(joint, now, geometry).norm(), geometry.coordinate.value,
                                joint.kinematics->hasAxis || joint.rail ? 0 : joint.length,
                                joint.isBroken});
    };
    std::size_t rigid = 0;
    std::size_t soft = 0;
    for (const Joint& joint : model.scene->joints) {
        if (rigid < model.joints.size() && model.joints[rigid].id == joint.id) {
            add(presentJoint(model, state, static_cast<int>(rigid), frame.time),
                state.joints[rigid], geometryOf(model, state, rigid));
            ++rigid;
        } else {
            const SoftJointModel& held = model.softJoints[soft];
            add(held.joint, state.softJoints[soft++], geometryOf(model, state, held));
        }
    }
}

} // namespace

Frame frameOf(const Model& model, const State& state, double time) {
    const StateView view(model, state, time);
    Frame frame{time, model.scene};
    WorldSample& world = frame.world;
    world.freeFall = model.laws.uniformAcceleration();
    frame.bodies.reserve(state.bodies.size());
    for (std::size_t i = 0; i < state.bodies.size(); ++i) {
        const BodyModel& constants = model.bodies[i];
        const BodyState& body = state.bodies[i];
        const Velocity& velocity = body.velocity;
        frame.bodies.push_back({model.bodies.idOf(i), body.motion, poseOf(constants, body),
                                body.center, velocity.linear, body.acceleration, velocity.angular,
                                velocity.momentum, constants.mass, body.force.normal,
                                body.force.friction, body.slip,
                                fieldEnergy(model.laws, view.subject(static_cast<int>(i)))});
        world.contacts += body.touchingPairs;
        world.penetration = std::max(world.penetration, body.penetration);
        world.approximateBodies +=
            body.isApproximate() || body.activity.integrator == Integrator::Yielding ? 1 : 0;
        world.sleepingBodies += body.isAsleep() ? 1 : 0;
        world.kinetic += kineticEnergy(constants, velocity);
        world.potential += frame.bodies.back().potential;
        world.momentum += constants.mass * velocity.linear;
        world.angularMomentum +=
            velocity.momentum + constants.mass * body.center.cross(velocity.linear);
    }
    addJoints(model, state, frame);
    world.potential += couplingEnergy(model, state, Account::Potential);
    world.elastic = couplingEnergy(model, state, Account::Elastic);
    for (std::size_t i = 0; i < state.softBodies.size(); ++i) {
        addSoftBody(model.softBodies[i], state.softBodies[i], model.laws, frame);
    }
    world.startingEnergy = state.startingEnergy;
    world.ledger = state.shownLedger();
    world.hits = state.hits;
    return frame;
}

void addNodeVelocities(const State& state, Frame& frame) {
    for (std::size_t i = 0; i < state.softBodies.size(); ++i) {
        frame.softBodies[i].nodeVelocities =
            offsetsOf(state.softBodies[i].velocities, Vec3::Zero());
    }
}

} // namespace polhode
