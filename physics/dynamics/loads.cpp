#include "physics/dynamics/loads.h"

#include <algorithm>

namespace polhode {
namespace {

/// Force over relative velocity: rho Cd A |v| / 2.
double airResistance(const BodyModel& body, const Mat3& rotation, const Vec3& relative) {
    return body.dragFactor * body.silhouette.sweptVolumeRate(rotation.transpose() * relative);
}

} // namespace

bool hasLoads(const BodyModel& body) {
    return body.dragFactor > 0 || body.spinDragFactor > 0 || body.linearDamping > 0 ||
           body.angularDamping > 0 || !body.forces.empty();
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

void bookLoads(const Loads& loads, const World& world, const Spatial& velocity, double duration,
               Ledger& ledger) {
    const double byWind = loads.air.linear.dot(world.wind);
    ledger.air += duration * (byWind - power(loads.air, velocity));
    ledger.damping -= duration * power(loads.damping, velocity);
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
