#include "physics/run/frame_builder.h"

#include "physics/dynamics/body_motion.h"
#include "physics/dynamics/deformable/deformable_motion.h"
#include "physics/dynamics/joint_motion.h"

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

void addSoftBody(const DeformableModel& model, const DeformableState& state, const World& settings,
                 Frame& frame) {
    const DeformableTotals totals = totalsOf(model, state, settings);
    frame.softBodies.push_back(
        {model.id, totals.center, totals.velocity,
         state.positions.colwise().maxCoeff() - state.positions.colwise().minCoeff(),
         state.pinForce, totals.kinetic, totals.potential, totals.elastic, model.mesh,
         offsetsOf(state.positions, totals.center)});
    WorldSample& world = frame.world;
    world.kinetic += totals.kinetic;
    world.potential += totals.potential;
    world.elastic += totals.elastic;
    world.momentum += model.totalMass * totals.velocity;
    world.angularMomentum += angularMomentumOf(model, state);
    world.contacts += state.touchingPairs;
    world.penetration = std::max(world.penetration, state.penetration);
}

} // namespace

Frame frameOf(const Model& model, const Observation& seen, double time) {
    const State& state = seen.state;
    Frame frame{time, model.scene};
    WorldSample& world = frame.world;
    world.kinetic = seen.kineticShortfall;
    frame.bodies.reserve(state.bodies.size());
    for (std::size_t i = 0; i < state.bodies.size(); ++i) {
        const BodyModel& constants = model.bodies[i];
        const BodyState& body = state.bodies[i];
        const Velocity& velocity = body.velocity;
        frame.bodies.push_back({constants.id, body.motion, poseOf(constants, body), body.center,
                                velocity.linear, body.acceleration, velocity.angular,
                                velocity.momentum, constants.mass, body.force.normal,
                                body.force.friction, body.slip});
        world.contacts += body.touchingPairs;
        world.penetration = std::max(world.penetration, body.penetration);
        world.approximateBodies += body.isSoft() ? 1 : 0;
        world.sleepingBodies += body.isAsleep() ? 1 : 0;
        world.kinetic += kineticEnergy(constants, velocity);
        world.potential += potentialEnergy(constants, model.world, body.center);
        world.momentum += constants.mass * velocity.linear;
        world.angularMomentum +=
            velocity.momentum + constants.mass * body.center.cross(velocity.linear);
    }
    for (std::size_t i = 0; i < state.joints.size(); ++i) {
        const JointGeometry geometry = geometryOf(model, state, i);
        frame.joints.push_back({model.joints[i].id, geometry.anchorA, geometry.anchorB,
                                geometry.axis, state.joints[i].force, geometry.coordinate.value,
                                model.joints[i].length});
    }
    world.elastic = elasticEnergy(model, state) + seen.elasticShortfall;
    for (std::size_t i = 0; i < state.deformables.size(); ++i) {
        addSoftBody(model.deformables[i], state.deformables[i], model.world, frame);
    }
    world.startingEnergy = state.startingEnergy;
    world.ledger = state.ledger;
    world.hits = state.hits;
    return frame;
}

void addNodeVelocities(const State& state, Frame& frame) {
    for (std::size_t i = 0; i < state.deformables.size(); ++i) {
        frame.softBodies[i].nodeVelocities =
            offsetsOf(state.deformables[i].velocities, Vec3::Zero());
    }
}

} // namespace polhode
