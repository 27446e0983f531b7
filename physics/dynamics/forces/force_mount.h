#pragma once

#include "physics/dynamics/model/body_model.h"
#include "physics/dynamics/model/force_law.h"
#include "physics/scene/scene.h"

namespace polhode {

/// Where one of the scene's forces acts on a rigid body, and the frame that it is given in.
struct ForceMount {
    ForceMount(const Force& force, const Vec3& centerOfMass)
        : point(force.point.value_or(centerOfMass) - centerOfMass),
          turnsWithBody(force.frame == ForceFrame::Body) {}

    Vec3 point; ///< from the centre of mass, in the body's frame
    bool turnsWithBody;

    Load loadOn(const Subject& body, const Vec3& force, const Vec3& torque) const {
        const Mat3& rotation = body.now.place.rotation;
        return turnsWithBody ? Load::at(rotation * point, rotation * force, rotation * torque)
                             : Load::at(rotation * point, force, torque);
    }

    /// How fast this load swings the body, as gravity does a pendulum (rad/s).
    double swingRate(const BodyModel& body, const Vec3& force, const Vec3& torque) const {
        const double moment = force.norm() * point.norm() + (turnsWithBody ? torque.norm() : 0);
        return moment > 0 && body.mass > 0 ? std::sqrt(moment / body.rotor.smallestMoment()) : 0;
    }
};

} // namespace polhode
