#include "physics/joints/joint_description.h"

namespace polhode {

namespace {

/// A weight stops this share of the rope's length short of its pulley, where its leg still has a
/// direction.
constexpr double pulleyStopShare = 1e-3;

/// C = L - |pa - overA| - |pb - overB| >= 0, which is the upper limit of its coordinate.
void measurePulley(JointMeter& meter) {
    const Vec3 legA = meter.geometry.anchorA - meter.joint.overA;
    const Vec3 legB = meter.geometry.anchorB - meter.joint.overB;
    const Vec3 alongA = directionOf(legA, legA.norm());
    const Vec3 alongB = directionOf(legB, legB.norm());
    meter.geometry.coordinate = {{alongA, meter.armA.cross(alongA)},
                                 {alongB, meter.armB.cross(alongB)},
                                 legA.norm() + legB.norm()};
    meter.geometry.shortestSpan =
        std::max(std::min(legA.norm(), legB.norm()), meter.joint.shortestLeg);
    meter.stop({meter.geometry.coordinate.onA, {}, legA.norm() - meter.joint.shortestLeg});
    meter.stop({{}, meter.geometry.coordinate.onB, legB.norm() - meter.joint.shortestLeg});
}

class PulleyDescription final : public JointDescription<Pulley> {
public:
    std::string_view word() const override { return "pulley"; }

    Rows<Joint> rows(const Row<Joint>& length) const override {
        return {length,
                field<&Pulley::overA>("over_a", "Wheel over a",
                                      "The point in the world from which the rope runs to a.")
                    .measures(Dimension::Length)
                    .of<&Joint::type>(),
                field<&Pulley::overB>("over_b", "Wheel over b",
                                      "The point in the world from which the rope runs to b.")
                    .measures(Dimension::Length)
                    .of<&Joint::type>()};
    }

    JointCoordinate coordinate() const override { return JointCoordinate::Length; }

    bool letsBodiesCollide() const override { return true; }

    double lengthBetween(const Pulley& pulley, const Vec3& a, const Vec3& b) const override {
        return (a - pulley.overA).norm() + (b - pulley.overB).norm();
    }

    void carryWorldPoints(Pulley& pulley, const Pose& change) const override {
        pulley.overA = change.toWorld(pulley.overA);
        pulley.overB = change.toWorld(pulley.overB);
    }

    const JointKinematics& compile(const Pulley& pulley, const Transform& /*placeA*/,
                                   const Transform& /*placeB*/, JointModel& model) const override {
        static constexpr JointKinematics kinematics{.measure = measurePulley,
                                                    .runsOverWheels = true};
        model.overA = pulley.overA;
        model.overB = pulley.overB;
        model.upper = model.length;
        model.shortestLeg = pulleyStopShare * model.length;
        return kinematics;
    }
};

} // namespace

const JointDescription<Pulley>& describeJoint(Tag<Pulley> /*type*/) {
    static const PulleyDescription description;
    return description;
}

} // namespace polhode
