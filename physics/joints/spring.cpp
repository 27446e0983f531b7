#include "physics/joints/joint_description.h"

namespace polhode {

namespace {

/// It constrains nothing. Its damper acts on its length, and its stiffness is a force law.
void measureSpring(JointMeter& meter) {
    meter.measureDistance();
}

class SpringDescription final : public JointDescription<Spring> {
public:
    std::string_view word() const override { return "spring"; }

    Rows<Joint> rows(const Row<Joint>& length) const override {
        Row<Joint> restLength = length;
        restLength.property.key = "rest_length";
        restLength.property.sentence = "The length at which the spring exerts no force. It is the "
                                       "length as placed unless it is given.";
        restLength.property.label = "Rest length";
        restLength.live();
        return {field<&Spring::stiffness>("stiffness", "Stiffness",
                                          "The force for each metre of stretch.")
                    .measures(Dimension::Stiffness, notNegative)
                    .required()
                    .of<&Joint::type>(),
                restLength,
                field<&Spring::damping>("damping", "Damping",
                                        "A force against the motion, and in proportion to it.")
                    .measures(Dimension::LinearDamping, notNegative)
                    .of<&Joint::type>()};
    }

    JointCoordinate coordinate() const override { return JointCoordinate::Length; }

    bool letsBodiesCollide() const override { return true; }

    const JointKinematics& compile(const Spring& spring, const Transform& /*placeA*/,
                                   const Transform& /*placeB*/, JointModel& model) const override {
        static constexpr JointKinematics kinematics{.measure = measureSpring, .swings = false};
        model.stiffness = spring.stiffness;
        model.damping = spring.damping;
        return kinematics;
    }
};

} // namespace

const JointDescription<Spring>& describeJoint(Tag<Spring> /*type*/) {
    static const SpringDescription description;
    return description;
}

} // namespace polhode
