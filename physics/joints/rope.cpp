#include "physics/joints/joint_description.h"

namespace polhode {

namespace {

/// C = L - |pa - pb| >= 0, which is the upper limit of its coordinate.
void measureRope(JointMeter& meter) {
    meter.measureDistance();
    meter.geometry.shortestSpan = meter.joint.length;
}

class RopeDescription final : public JointDescription<Rope> {
public:
    std::string_view word() const override { return "rope"; }

    Rows<Joint> rows(const Row<Joint>& length) const override { return {length}; }

    JointCoordinate coordinate() const override { return JointCoordinate::Length; }

    bool letsBodiesCollide() const override { return true; }

    const JointKinematics& compile(const Rope& /*rope*/, const Transform& /*placeA*/,
                                   const Transform& /*placeB*/, JointModel& model) const override {
        static constexpr JointKinematics kinematics{measureRope};
        if (model.length < shortestRod) {
            return ballJointKinematics();
        }
        model.upper = model.length;
        return kinematics;
    }
};

} // namespace

const JointDescription<Rope>& describeJoint(Tag<Rope> /*type*/) {
    static const RopeDescription description;
    return description;
}

} // namespace polhode
