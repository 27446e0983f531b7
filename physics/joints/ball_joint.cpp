#include "physics/joints/joint_description.h"

namespace polhode {

namespace {

/// C = pa - pb = 0
void measureBallJoint(JointMeter& meter) {
    meter.lockPosition();
}

class BallJointDescription final : public JointDescription<BallJoint> {
public:
    std::string_view word() const override { return "ball"; }

    Rows<Joint> rows(const Row<Joint>& /*length*/) const override { return {}; }

    JointCoordinate coordinate() const override { return JointCoordinate::None; }

    bool letsBodiesCollide() const override { return false; }

    const JointKinematics& compile(const BallJoint& /*ball*/, const Transform& /*placeA*/,
                                   const Transform& /*placeB*/,
                                   JointModel& /*model*/) const override {
        return ballJointKinematics();
    }
};

} // namespace

const JointKinematics& ballJointKinematics() {
    static constexpr JointKinematics kinematics{.measure = measureBallJoint, .isBallJoint = true};
    return kinematics;
}

const JointDescription<BallJoint>& describeJoint(Tag<BallJoint> /*type*/) {
    static const BallJointDescription description;
    return description;
}

} // namespace polhode
