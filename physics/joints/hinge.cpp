#include "physics/joints/axis_joint.h"

namespace polhode {

namespace {

/// The anchors coincide, and C = na . tb = 0 for b's two tangents, whose rate is
/// (wa - wb) . (na x tb). The angle is the one nearest to the last, so it counts whole turns.
[[gnu::flatten]] void measureHinge(JointMeter& meter) {
    meter.lockPosition();
    const Mat3 ofB = meter.b.rotation * meter.joint.frameB;
    for (int k = 0; k < 2; ++k) {
        meter.lock(JointMeter::about(meter.geometry.axis.cross(ofB.col(k)),
                                     meter.geometry.axis.dot(ofB.col(k))));
    }
    double angle = meter.lastCoordinate;
    if (meter.angles == Angles::Measured) {
        const Vec3 pointer = meter.a.rotation * meter.joint.frameA.col(0);
        angle =
            meter.joint.offset + math::quickAtan2(pointer.dot(ofB.col(1)), pointer.dot(ofB.col(0)));
        if (const double behind = meter.lastCoordinate - angle; std::abs(behind) > pi) {
            angle += 2 * pi * std::round(behind / (2 * pi));
        }
    }
    meter.geometry.coordinate = JointMeter::about(meter.geometry.axis, angle);
}

class HingeDescription final : public AxisJointDescription<Hinge> {
public:
    std::string_view word() const override { return "hinge"; }

    Rows<Joint> rows(const Row<Joint>& /*length*/) const override {
        using enum Dimension;
        return afterAxis(
            {field<&Hinge::start>("start", "Start",
                                  "The angle that the hinge reads as it is placed.")
                 .measures(Angle),
             field<&Hinge::limits>("limits", "Limits", "The lowest and the highest angle.")
                 .measures(Angle),
             field<&Hinge::damping>("damping", "Damping",
                                    "A torque against the turning, and in proportion to it.")
                 .measures(AngularDamping, notNegative),
             field<&Hinge::stiffness>("stiffness", "Spring",
                                      "A torque for each radian of turn from its rest angle.")
                 .measures(TorsionStiffness, notNegative),
             field<&Hinge::rest>(
                 "rest", "Rest angle",
                 "Where its spring is relaxed. This is where it is placed unless it is given.")
                 .measures(Angle)
                 .defaultsTo("start"),
             nested<&Hinge::motor>("motor", "Motor", motorTable<AngularSpeed, Torque>,
                                   "Drives the hinge.")});
    }

    JointCoordinate coordinate() const override { return JointCoordinate::Angle; }

    const JointKinematics& compile(const Hinge& hinge, const Transform& placeA,
                                   const Transform& placeB, JointModel& model) const override {
        static constexpr JointKinematics kinematics{.measure = measureHinge, .hasAxis = true};
        compileAxis(hinge, placeA, placeB, model);
        return kinematics;
    }
};

} // namespace

const JointDescription<Hinge>& describeJoint(Tag<Hinge> /*type*/) {
    static const HingeDescription description;
    return description;
}

} // namespace polhode
