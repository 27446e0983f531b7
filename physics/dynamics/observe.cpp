#include "physics/dynamics/observe.h"

#include "physics/dynamics/body_motion.h"
#include "physics/dynamics/deformable/deformable_step.h"
#include "physics/dynamics/readings.h"
#include "physics/dynamics/roster.h"
#include "physics/dynamics/soft_step/stride.h"
#include "physics/dynamics/step.h"

#include <algorithm>

namespace polhode {
namespace {

/// A body may spin through many turns in a stride, so it coasts from both ends to meet in between.
BodyState between(const BodyModel& model, const World& world, const BodyState& from,
                  const BodyState& to, double share, double duration) {
    const auto blend = [&](const Vec3& a, const Vec3& b) -> Vec3 { return a + share * (b - a); };
    const auto coasted = [&](const BodyState& end, double time) {
        const double sign = time < 0 ? -1 : 1;
        const Velocity velocity{Vec3::Zero(), sign * end.velocity.angular,
                                sign * end.velocity.momentum};
        return coast(model, world, end.motion, end.orientation, velocity, sign * time);
    };
    BodyState body = to;
    body.center = blend(from.center, to.center);
    if (to.force.normal == 0) {
        // In flight the path is a parabola. In contact that could dip through the surface.
        body.center -=
            share * (1 - share) * duration / 2 * (to.velocity.linear - from.velocity.linear);
    }
    body.orientation =
        coasted(from, share * duration).slerp(share, coasted(to, (share - 1) * duration));
    body.velocity.linear = blend(from.velocity.linear, to.velocity.linear);
    body.velocity.momentum = blend(from.velocity.momentum, to.velocity.momentum);
    body.velocity.angular =
        inverseInertiaOf(model, world, body.motion, body.orientation.toRotationMatrix()) *
        body.velocity.momentum;
    addLoad(body.impulse, to.force, (share - 1) * duration);
    return body;
}

void interpolateStride(const Model& model, const Stride& stride, double elapsed,
                       Observation& seen) {
    State& state = seen.state;
    const double share = elapsed / stride.duration();
    for (std::size_t i = 0; i < stride.bodies->size(); ++i) {
        const BodyState& end = (*stride.bodies)[i];
        const BodyModel& constants = model.bodies[state.roster->soft[i]];
        BodyState& body = state.bodies[state.roster->soft[i]];
        const auto energyOf = [&](const BodyState& at) {
            return kineticEnergy(constants, at.velocity) +
                   potentialEnergy(constants, model.world, at.center);
        };
        const double energy = std::lerp(energyOf(body), energyOf(end), share);
        body = between(constants, model.world, body, end, share, stride.duration());
        seen.kineticShortfall += energy - energyOf(body);
    }
    for (const auto& [index, end] : stride.joints) {
        const JointModel& constants = model.joints[index];
        JointState& joint = state.joints[index];
        const double energy = std::lerp(elasticEnergy(constants, joint.coordinate),
                                        elasticEnergy(constants, end.coordinate), share);
        joint.coordinate = std::lerp(joint.coordinate, end.coordinate, share);
        joint.force = std::lerp(joint.force, end.force, share);
        seen.elasticShortfall += energy - elasticEnergy(constants, joint.coordinate);
    }
    std::erase_if(state.bearings,
                  [&](const Bearing& bearing) { return state.bodies[bearing.from].isSoft(); });
    for (const Bearing& bearing : stride.bearings) {
        state.bearings.push_back(bearing);
        addLoad(state.bodies[bearing.body].impulse, bearing.force, elapsed);
    }
    const Ledger& whole = stride.ledger;
    state.ledger += {share * whole.friction, share * whole.impact, share * whole.air,
                     share * whole.damping,  share * whole.drive,  share * whole.hand};
}

} // namespace

Observation observe(const Model& model, const State& state, double time) {
    Observation seen{state};
    State& copy = seen.state;
    if (time > 0) {
        stepPartly(model, copy, time);
    }
    const auto since = [&](std::int64_t tick) {
        return static_cast<double>(copy.tick - tick) * tickLength + time;
    };
    if (copy.stride) {
        interpolateStride(model, *copy.stride, since(copy.stride->start), seen);
    }
    settleDeformables(model, copy);
    for (BodyState& body : copy.bodies) {
        if (body.isAsleep()) {
            addLoad(body.impulse, body.force, since(body.regime.sleptAt));
        } else if (body.motion != Motion::Dynamic) {
            clearReadings(body);
        }
        if (body.press) {
            addLoad(body.force,
                    {body.press->normal.linear.norm(), body.press->friction.linear.norm()}, 1);
        }
    }
    for (const Bearing& bearing : copy.bearings) {
        BodyState& body = copy.bodies[bearing.body];
        addLoad(body.force, bearing.force, 1);
        body.slip = std::max(body.slip, bearing.slip);
    }
    return seen;
}

} // namespace polhode
