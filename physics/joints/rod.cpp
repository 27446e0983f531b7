#include "physics/joints/joint_description.h"

namespace polhode {

namespace {

/// C = |pa - pb| - L = 0
void measureRod(JointMeter& meter) {
    meter.measureDistance();
    meter.geometry.shortestSpan = meter.joint.length;
    JointMeasure stretch = meter.geometry.coordinate;
    stretch.value -= meter.joint.length;
    meter.lock(stretch);
}

class RodDescription final : public JointDescription<Rod> {
public:
    std::string_view word() const override { return "rod"; }

    Rows<Joint> rows(const Row<Joint>& length) const override { return {length}; }

    JointCoordinate coordinate() const override { return JointCoordinate::Length; }

    bool letsBodiesCollide() const override { return false; }

    const JointKinematics& compile(const Rod& /*rod*/, const Transform& /*placeA*/,
                                   const Transform& /*placeB*/, JointModel& model) const override {
        static constexpr JointKinematics kinematics{measureRod};
        return model.length < shortestRod ? ballJointKinematics() : kinematics;
    }
};

} // namespace

const JointDescription<Rod>& describeJoint(Tag<Rod> /*type*/) {
    static const RodDescription description;
    return description;
}

} // namespace polhode
