#pragma once

// Symbols: C is a constraint, p an anchor in the world, r its arm from the centre of mass, and
// (t1, t2, n) the joint's frame as one body carries it.

#include "physics/joints/joint_geometry.h"

namespace polhode {

inline Vec3 directionOf(const Vec3& span, double length) {
    return length > 0 ? Vec3(span / length) : Vec3::UnitZ();
}

/// The rotation vector from one frame to another that is close to it: half the sum of the cross
/// products of their columns.
inline Vec3 smallTurnBetween(const Mat3& from, const Mat3& to) {
    Vec3 turn = Vec3::Zero();
    for (int k = 0; k < 3; ++k) {
        turn += from.col(k).cross(to.col(k)) / 2;
    }
    return turn;
}

/// Fills in a `JointGeometry` from the constraints that joints are made of.
class JointMeter {
public:
    /// `a` and `b` are of the centres of mass.
    JointMeter(const JointModel& model, const Transform& placeA, const Transform& placeB,
               const Transform& placeOfCarrier, double last, bool planar, JointGeometry& result)
        : joint(model), a(placeA), b(placeB), carrier(placeOfCarrier), lastCoordinate(last),
          geometry(result), armA(a.rotation * joint.anchorA), armB(b.rotation * joint.anchorB),
          apart(a.position + armA - b.position - armB), planar_(planar) {
        geometry.lockCount = 0;
        geometry.stopCount = 0;
        geometry.shortestSpan = infinity;
        geometry.coordinate = {};
        geometry.anchorA = a.position + armA;
        geometry.anchorB = b.position + armB;
        geometry.axis = a.rotation * joint.frameA.col(2);
    }

    const JointModel& joint;
    const Transform& a;
    const Transform& b;
    const Transform& carrier;
    const double lastCoordinate;
    JointGeometry& geometry;
    const Vec3 armA;  ///< ra
    const Vec3 armB;  ///< rb
    const Vec3 apart; ///< pa - pb
    Angles angles = Angles::Measured;

    /// (pa - pb) . direction, where b's share acts on the arm `onB`.
    JointMeasure along(const Vec3& direction, const Vec3& onB) const {
        return {{direction, armA.cross(direction)},
                {-direction, -onB.cross(direction)},
                direction.dot(apart)};
    }

    /// An angle whose rate is (wa - wb) . axis.
    static JointMeasure about(const Vec3& axis, double value) {
        return {{Vec3::Zero(), axis}, {Vec3::Zero(), -axis}, value};
    }

    /// Adds the constraint that a measure is 0.
    void lock(const JointMeasure& measure) {
        const auto inPlane = [](const Spatial& on) {
            return Vec3(on.linear.x(), on.angular.y(), on.linear.z()).norm() > inPlaneTolerance;
        };
        // A row that the plane already holds keeps its place, so the others keep their warm starts.
        const bool acts = !planar_ || inPlane(measure.onA) || inPlane(measure.onB);
        geometry.locks[geometry.lockCount++] = acts ? measure : JointMeasure{};
    }

    /// Adds the constraint that a measure is at least 0.
    void stop(const JointMeasure& gap) { geometry.stops[geometry.stopCount++] = gap; }

    /// The coordinate is |pa - pb|.
    void measureDistance() {
        const double length = apart.norm();
        geometry.coordinate = along(directionOf(apart, length), armB);
        geometry.coordinate.value = length;
    }

    /// C = pa - pb
    void lockPosition() {
        for (int k = 0; k < 3; ++k) {
            lock(along(Vec3::Unit(k), armB));
        }
    }

    /// C is the small turn from b's frame to a's.
    void lockOrientation() {
        const Vec3 turn = smallTurnBetween(b.rotation * joint.frameB, a.rotation * joint.frameA);
        for (int k = 0; k < 3; ++k) {
            lock(about(Vec3::Unit(k), turn[k]));
        }
    }

    /// The gaps between the coordinate and its limits.
    void stopAtLimits() {
        const auto& [onA, onB, value] = geometry.coordinate;
        if (joint.lower > -infinity) {
            stop({onA, onB, value - joint.lower});
        }
        if (joint.upper < infinity) {
            stop({-onA, -onB, joint.upper - value});
        }
    }

private:
    /// A Jacobian with less than this in the plane is rounding.
    static constexpr double inPlaneTolerance = 1e-9;

    bool planar_;
};

} // namespace polhode
