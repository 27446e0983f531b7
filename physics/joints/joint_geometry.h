#pragma once

#include "physics/core/spatial.h"
#include "physics/joints/joint_model.h"

#include <span>

namespace polhode {

/// A function of two poses, and its Jacobian.
struct JointMeasure {
    Spatial onA;
    Spatial onB;
    double value = 0;

    double rate(const Spatial& ofA, const Spatial& ofB) const {
        return power(onA, ofA) + power(onB, ofB);
    }
};

/// A joint at one instant.
struct JointGeometry {
    std::array<JointMeasure, 6> locks; ///< each is held at zero
    std::size_t lockCount = 0;
    std::array<JointMeasure, MotorSlot - FirstStop>
        stops; ///< each is a gap, which must not fall below zero
    std::size_t stopCount = 0;
    JointMeasure coordinate; ///< what dampers and motors act on
    /// The shortest straight run of a rod, rope or pulley, whose direction turns at its ends' speed
    /// over this.
    double shortestSpan = infinity;
    Vec3 anchorA;
    Vec3 anchorB;
    Vec3 axis;

    std::span<const JointMeasure> activeLocks() const { return {locks.data(), lockCount}; }
    std::span<const JointMeasure> activeStops() const { return {stops.data(), stopCount}; }
    const JointMeasure& rowOf(std::size_t slot) const {
        if (slot < FirstStop) {
            return locks[slot];
        }
        return slot < MotorSlot ? stops[slot - FirstStop] : coordinate;
    }
    /// One past the slot of its last stop.
    std::size_t stopsEnd() const { return FirstStop + stopCount; }
    /// Its worst violation of a lock or a stop (m or rad).
    double error() const;
};

/// What acts along its coordinate at a set speed: its motor, or else its dry friction, which is a
/// motor that tries to stand still with the effort that the last loads allow.
inline std::optional<Motor> motorOf(const JointModel& joint, const JointState& state) {
    return joint.friction > 0
               ? Motor{0, joint.friction * math::hypot(state.loads[1][0], state.loads[1][1])}
               : joint.motor;
}

/// A hinge's angle costs as much as all its rows.
enum class Angles { Measured, AsLast };

/// The transforms are of the centres of mass. A hinge's angle is the one nearest to `lastValue`.
/// In a planar world, the locks that the plane already holds are all zero.
void measureJoint(const JointModel& joint, const Transform& a, const Transform& b, double lastValue,
                  bool planar, JointGeometry& geometry, const Transform& carrier = {},
                  Angles angles = Angles::Measured);

} // namespace polhode
