#include "physics/dynamics/loads.h"

#include "physics/dynamics/body_motion.h"

#include <algorithm>

namespace polhode {
namespace {

constexpr double calmingRate = 8;

} // namespace

double airResistance(const BodyModel& body, const Mat3& rotation, const Vec3& relative) {
    return body.dragFactor * body.silhouette.sweptVolumeRate(rotation.transpose() * relative);
}

bool hasLoads(const BodyModel& body) {
    return body.dragFactor > 0 || body.spinDragFactor > 0 || body.linearDamping > 0 ||
           body.angularDamping > 0 || !body.forces.empty() || body.arcade;
}

Loads loadsOn(const BodyModel& body, const World& world, const Mat3& rotation,
              const Spatial& velocity, double time) {
    const Vec3 relative = velocity.linear - world.wind;
    Loads loads{
        .air = {-airResistance(body, rotation, relative) * relative,
                -body.spinDragFactor * velocity.angular.norm() * velocity.angular},
        .damping = {-body.linearDamping * velocity.linear, -body.angularDamping * velocity.angular},
    };
    for (const Force& force : body.forces) {
        if (force.from <= time && time < force.until) {
            const bool turning = force.frame == ForceFrame::Body;
            const Vec3 push = turning ? Vec3(rotation * force.force) : force.force;
            const Vec3 twist = turning ? Vec3(rotation * force.torque) : force.torque;
            loads.drive.linear += push;
            loads.drive.angular += twist + (rotation * *force.point).cross(push);
        }
    }
    return loads;
}

Spatial handLoad(const Hand& hand, const BodyModel& body, const World& world,
                 const Transform& place, const Spatial& velocity) {
    const Vec3 arm = place.rotation * hand.point;
    if (!hand.target) {
        return {hand.force, arm.cross(hand.force)};
    }
    // A critically damped spring, on the mass that the body has at that point.
    Vec3 pull = square(handRate) * (*hand.target - place.position - arm);
    pull *= std::min(1.0, strongestPull / std::max(pull.norm(), 1.0));
    const Vec3 wanted =
        pull - 2 * handRate * (velocity.linear + velocity.angular.cross(arm)) - world.gravity;
    const Mat3 levers = Mat3::Identity().rowwise().cross(arm);
    const Mat3 turning = inverseInertiaOf(body, world, Motion::Dynamic, place.rotation);
    const Mat3 mobility = Mat3::Identity() / body.mass + levers * turning * levers.transpose();
    const Vec3 force = mobility.inverse() * wanted;
    // Fingers calm a swinging body, but leave a top its spin.
    const Vec3 swing = isRound(body) && !world.planar
                           ? perpendicularPart(velocity.angular, place.rotation.col(2))
                           : velocity.angular;
    return {force, arm.cross(force) - calmingRate * body.rotor.smallestMoment() * swing};
}

void bookLoads(const Loads& loads, const World& world, const Spatial& velocity, double duration,
               Ledger& ledger) {
    const double byWind = loads.air.linear.dot(world.wind);
    ledger.air += duration * (byWind - power(loads.air, velocity));
    ledger.damping -= duration * power(loads.damping, velocity);
    ledger.impact -= duration * power(loads.pressing, velocity);
    ledger.friction -= duration * power(loads.rubbing, velocity);
    ledger.hand += duration * power(loads.hand, velocity);
    ledger.drive += duration * (byWind + power(loads.drive, velocity));
}

double slowingRate(const BodyModel& body, const World& world, const Mat3& rotation,
                   const Velocity& velocity) {
    const double linear =
        body.linearDamping + 2 * airResistance(body, rotation, velocity.linear - world.wind);
    const double angular = body.angularDamping + 2 * body.spinDragFactor * velocity.angular.norm();
    return std::max(linear / body.mass, angular / body.rotor.smallestMoment());
}

double nextSwitch(const BodyModel& body, double time) {
    double next = infinity;
    for (const Force& force : body.forces) {
        for (const double moment : {force.from, force.until}) {
            next = moment > time ? std::min(next, moment) : next;
        }
    }
    return next;
}

} // namespace polhode
