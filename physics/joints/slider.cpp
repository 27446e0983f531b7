#include "physics/joints/axis_joint.h"

namespace polhode {

namespace {

/// The frames are parallel, and C = (pa - pb) . tb = 0. The tangents turn with b, so b's arm
/// reaches to pa.
void measureSlider(JointMeter& meter) {
    meter.lockOrientation();
    const Mat3 ofB = meter.b.rotation * meter.joint.frameB;
    for (int k = 0; k < 2; ++k) {
        meter.lock(meter.along(ofB.col(k), meter.armB + meter.apart));
    }
    meter.geometry.coordinate = meter.along(ofB.col(2), meter.armB + meter.apart);
    meter.geometry.coordinate.value += meter.joint.offset;
}

class SliderDescription final : public AxisJointDescription<Slider> {
public:
    std::string_view word() const override { return "slider"; }

    Rows<Joint> rows(const Row<Joint>& /*length*/) const override {
        using enum Dimension;
        return afterAxis(
            {field<&Slider::start>("start", "Start",
                                   "The travel that the slider reads as it is placed.")
                 .measures(Length),
             field<&Slider::limits>("limits", "Limits", "The lowest and the highest travel.")
                 .measures(Length),
             field<&Slider::damping>("damping", "Damping",
                                     "A force against the motion, and in proportion to it.")
                 .measures(LinearDamping, notNegative),
             field<&Slider::stiffness>("stiffness", "Spring",
                                       "A force for each metre of travel from its rest place.")
                 .measures(Stiffness, notNegative),
             field<&Slider::rest>(
                 "rest", "Rest travel",
                 "Where its spring is relaxed. This is where it is placed unless it is given.")
                 .measures(Length)
                 .defaultsTo("start"),
             nested<&Slider::motor>("motor", "Motor", motorTable<Speed, Force>,
                                    "Drives the slider.")});
    }

    JointCoordinate coordinate() const override { return JointCoordinate::Travel; }

    const JointKinematics& compile(const Slider& slider, const Transform& placeA,
                                   const Transform& placeB, JointModel& model) const override {
        static constexpr JointKinematics kinematics{
            .measure = measureSlider, .swings = false, .hasAxis = true};
        compileAxis(slider, placeA, placeB, model);
        const Vec3 apart = placeA.toWorld(model.anchorA) - placeB.toWorld(model.anchorB);
        model.offset -= apart.dot(placeA.rotation * model.frameA.col(2));
        return kinematics;
    }
};

} // namespace

const JointDescription<Slider>& describeJoint(Tag<Slider> /*type*/) {
    static const SliderDescription description;
    return description;
}

} // namespace polhode
