#pragma once

#include "physics/dynamics/model.h"
#include "physics/dynamics/state.h"

namespace polhode {

/// The forces on a body other than gravity and constraints, by the ledger entry they feed.
/// Torques are about the centre of mass.
struct Loads {
    Spatial air;
    Spatial damping;
    Spatial drive;
    Spatial hand;
    Spatial pressing; ///< of soft bodies
    Spatial rubbing;

    Vec3 force() const {
        return air.linear + damping.linear + drive.linear + hand.linear + pressing.linear +
               rubbing.linear;
    }
    Vec3 torque() const {
        return air.angular + damping.angular + drive.angular + hand.angular + pressing.angular +
               rubbing.angular;
    }
};

/// Whether spinning about its z axis leaves its surface where it is.
inline bool isRound(const BodyModel& body) {
    return body.sweep.spinning == 0;
}

bool hasLoads(const BodyModel& body);

/// Force over velocity relative to the air: rho Cd A |v| / 2.
double airResistance(const BodyModel& body, const Mat3& rotation, const Vec3& relative);

Loads loadsOn(const BodyModel& body, const World& world, const Mat3& rotation,
              const Spatial& velocity, double time);

/// `place` is that of the centre of mass.
Spatial handLoad(const Hand& hand, const BodyModel& body, const World& world,
                 const Transform& place, const Spatial& velocity);

/// Books the work of loads that act for `duration` on a body with this mean velocity.
void bookLoads(const Loads& loads, const World& world, const Spatial& velocity, double duration,
               Ledger& ledger);

/// The fastest rate (1/s) at which drag and damping slow the body.
double slowingRate(const BodyModel& body, const World& world, const Mat3& rotation,
                   const Velocity& velocity);

/// The first moment after `time` at which one of the body's forces starts or ends.
double nextSwitch(const BodyModel& body, double time);

inline double power(const Spatial& load, const Spatial& velocity) {
    return load.linear.dot(velocity.linear) + load.angular.dot(velocity.angular);
}

} // namespace polhode
