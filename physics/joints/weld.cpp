#include "physics/joints/joint_description.h"

namespace polhode {

namespace {

/// The anchors coincide, and so do the frames.
void measureWeld(JointMeter& meter) {
    meter.lockPosition();
    meter.lockOrientation();
}

class WeldDescription final : public JointDescription<Weld> {
public:
    std::string_view word() const override { return "weld"; }

    Rows<Joint> rows(const Row<Joint>& /*length*/) const override { return {}; }

    JointCoordinate coordinate() const override { return JointCoordinate::None; }

    bool letsBodiesCollide() const override { return false; }

    const JointKinematics& compile(const Weld& /*weld*/, const Transform& /*placeA*/,
                                   const Transform& /*placeB*/,
                                   JointModel& /*model*/) const override {
        static constexpr JointKinematics kinematics{measureWeld};
        return kinematics;
    }
};

} // namespace

const JointDescription<Weld>& describeJoint(Tag<Weld> /*type*/) {
    static const WeldDescription description;
    return description;
}

} // namespace polhode
