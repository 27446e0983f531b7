#include "physics/dynamics/step/observe.h"

#include "physics/dynamics/approximate/stride.h"
#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/islands/readings.h"
#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/energy.h"
#include "physics/dynamics/step/step.h"

#include <algorithm>

namespace polhode {
namespace {

/// Moves a body from the start of a stride to this share of the way. It may spin through many turns
/// in one, so its orientation is rotated freely from each end, and the two results are blended.
void moveTowards(const BodyModel& model, const World& world, const BodyState& to, double share,
                 double duration, BodyState& body) {
    const auto blend = [&](const Vec3& a, const Vec3& b) -> Vec3 { return a + share * (b - a); };
    const auto coasted = [&](const BodyState& end, double time) {
        const double sign = time < 0 ? -1 : 1;
        const Velocity velocity{Vec3::Zero(), sign * end.velocity.angular,
                                sign * end.velocity.momentum};
        return rotateFreely(model, world, end.motion, end.orientation, velocity, sign * time);
    };
    const Vec3 center = body.center;
    const Velocity from = body.velocity;
    const Quat early = coasted(body, share * duration);
    const Quat late = coasted(to, (share - 1) * duration);
    body = to;
    body.center = blend(center, to.center);
    if (to.force.normal == 0) {
        // In flight the path is a parabola. In contact that could dip through the surface.
        body.center -= share * (1 - share) * duration / 2 * (to.velocity.linear - from.linear);
    }
    body.orientation.coeffs() =
        ((1 - share) * early.coeffs() + std::copysign(share, early.dot(late)) * late.coeffs())
            .normalized();
    body.velocity.linear = blend(from.linear, to.velocity.linear);
    body.velocity.momentum = blend(from.momentum, to.velocity.momentum);
    body.velocity.angular =
        inverseInertiaOf(model, world, body.motion, body.orientation.toRotationMatrix()) *
        body.velocity.momentum;
    addLoad(body.impulse, to.force, (share - 1) * duration);
}

/// Linear interpolation of velocity underestimates the speed, and passes through zero in a bounce.
/// So only the direction is interpolated, and the speed comes from the energy.
void setKineticEnergy(const BodyModel& model, Velocity& velocity, double energy) {
    if (const double present = kineticEnergy(model, velocity); present > 0) {
        const double factor = std::sqrt(std::max(energy, 0.0) / present);
        velocity = {factor * velocity.linear, factor * velocity.angular,
                    factor * velocity.momentum};
    }
}

void interpolateStride(const Model& model, const Stride& stride, double elapsed, State& state) {
    const double share = elapsed / stride.duration();
    const StateView view(model, state);
    for (std::size_t i = 0; i < stride.bodies->size(); ++i) {
        const BodyState& end = (*stride.bodies)[i];
        const int index = state.sets->approximate[i];
        const BodyModel& constants = model.bodies[index];
        BodyState& body = state.bodies[index];
        const auto potentialAt = [&](const BodyState& at) {
            return fieldEnergy(model.laws, view.subject(index, at));
        };
        const double energy =
            std::lerp(kineticEnergy(constants, body.velocity) + potentialAt(body),
                      kineticEnergy(constants, end.velocity) + potentialAt(end), share);
        moveTowards(constants, model.world, end, share, stride.duration(), body);
        setKineticEnergy(constants, body.velocity, energy - potentialAt(body));
    }
    for (const auto& [index, end] : stride.joints) {
        JointState& joint = state.joints[index];
        joint.coordinate = std::lerp(joint.coordinate, end.coordinate, share);
        joint.push += share * (end.push - joint.push);
    }
    stride.handOverReactions(elapsed, state);
    state.ledger.add(stride.ledger, share);
}

} // namespace

State observe(const Model& model, const State& state, Workspace& workspace, double time) {
    State copy = state;
    if (time > 0) {
        advance(model, copy, workspace, time);
    }
    const auto since = [&](std::int64_t tick) {
        return static_cast<double>(copy.tick - tick) * tickLength + time;
    };
    if (copy.stride) {
        interpolateStride(model, *copy.stride, since(copy.stride->start), copy);
    }
    workspace.softBodies.synchronise(model, copy);
    for (BodyState& body : copy.bodies) {
        if (body.isAsleep()) {
            addLoad(body.impulse, body.force, since(body.activity.sleptAt));
        } else if (body.motion != Motion::Dynamic) {
            const Vec3 steered = body.isSteered ? body.acceleration : Vec3::Zero();
            clearReadings(body);
            body.acceleration = steered;
        }
        if (body.softContactLoad) {
            addLoad(body.force,
                    {body.softContactLoad->normal.linear.norm(),
                     body.softContactLoad->friction.linear.norm()},
                    1);
        }
    }
    for (const Reaction& reaction : copy.reactions) {
        BodyState& body = copy.bodies[reaction.body];
        addLoad(body.force, reaction.force, 1);
        body.slip = std::max(body.slip, reaction.slip);
    }
    return copy;
}

} // namespace polhode
