#pragma once

#include "physics/dynamics/joints/joint_model.h"
#include "physics/dynamics/spatial.h"

#include <span>

namespace polhode {

/// A function of two poses, and its Jacobian: its rate is onA . velocityA + onB . velocityB.
struct JointMeasure {
    Spatial onA;
    Spatial onB;
    double value = 0;
};

/// A joint at one instant.
struct JointGeometry {
    std::array<JointMeasure, 6> locks; ///< each is held at zero
    std::size_t lockCount = 0;
    JointMeasure coordinate; ///< what stops, springs, dampers and motors act on
    Vec3 anchorA;
    Vec3 anchorB;
    Vec3 axis;

    std::span<const JointMeasure> activeLocks() const { return {locks.data(), lockCount}; }
};

/// The transforms are of the centres of mass. A hinge's angle is the one nearest to `lastValue`.
/// In a planar world, the locks that the plane already holds are all zero.
void measureJoint(const JointModel& joint, const Transform& a, const Transform& b, double lastValue,
                  bool planar, JointGeometry& geometry);

} // namespace polhode
