#include "physics/scene/as_placed.h"
#include "physics/scene/table/row.h"

namespace polhode::table {
namespace {

template <JointType... Types>
bool isOneOf(const Joint& joint) {
    return ((joint.type == Types) || ...);
}

Value lengthAsPlaced(const Scene& scene, const Joint& joint) {
    return AsPlaced(scene).length(joint);
}

template <Dimension Pace, Dimension Effort>
const Table& motorTable() {
    static const Table table = tableOf<Motor>({
        field<&Motor::speed>("speed", "Speed", "What the motor tries to hold.").measures(Pace),
        field<&Motor::maxEffort>("max_effort", "Greatest effort",
                                 "The most it can exert; unlimited unless it is given.")
            .measures(Effort, notNegative),
    });
    return table;
}

void checkJoint(const Joint& joint) {
    require(joint.a != Id::World, "a", "must name a body or a top");
    require(joint.a != joint.b, "b", "cannot be the same as a");
    require(!joint.axis.isZero(0), "axis", "cannot be zero");
    require(!joint.limits || joint.limits->x() <= joint.limits->y(), "limits",
            "the low limit is above the high one");
}

} // namespace

const Table& jointTable() {
    using enum Dimension;
    constexpr auto isLine = isOneOf<JointType::Rod, JointType::Rope, JointType::Pulley>;
    constexpr auto isPulley = isOneOf<JointType::Pulley>;
    constexpr auto isSpring = isOneOf<JointType::Spring>;
    constexpr auto isHinge = isOneOf<JointType::Hinge>;
    constexpr auto isSlider = isOneOf<JointType::Slider>;
    static const Table table = tableOf<Joint>(
        {
            nameRow<Joint>(),
            choice<&Joint::type>(
                "type", "Type",
                {"rod", "rope", "pulley", "spring", "ball", "weld", "hinge", "slider"},
                "The kind of joint, which decides its other keys.")
                .required(),
            field<&Joint::a>("a", "Body a", "The first thing that it holds.").required(),
            field<&Joint::b>("b", "Body b", "The second; the world unless it is given."),
            field<&Joint::anchorA>("anchor_a", "Anchor on a", "In a's frame.").measures(Length),
            field<&Joint::anchorB>(
                "anchor_b", "Anchor on b",
                "In b's frame. A ball, weld, hinge or slider takes it from where a's anchor lies.")
                .measures(Length)
                .derived<Joint>([](const Scene& scene, const Joint& joint) -> Value {
                    return AsPlaced(scene).anchorB(joint);
                }),
            field<&Joint::collide>(
                "collide", "Ends collide",
                "Whether a and b still touch; they do by default on a spring or a rope.")
                .derived<Joint>([](const Scene&, const Joint& joint) -> Value {
                    return joint.letsBodiesCollide();
                }),
            field<&Joint::length>("length", "Length", "As placed unless it is given.")
                .measures(Length, notNegative)
                .when(isLine)
                .derived(lengthAsPlaced),
            field<&Joint::overA>("over_a", "Wheel over a",
                                 "The world point that a's leg hangs from.")
                .measures(Length)
                .when(isPulley),
            field<&Joint::overB>("over_b", "Wheel over b",
                                 "The world point that b's leg hangs from.")
                .measures(Length)
                .when(isPulley),
            field<&Joint::stiffness>("stiffness", "Stiffness", "Force for each metre of stretch.")
                .measures(Stiffness, notNegative)
                .required()
                .when(isSpring),
            field<&Joint::length>("rest_length", "Rest length", "As placed unless it is given.")
                .measures(Length, notNegative)
                .when(isSpring)
                .derived(lengthAsPlaced),
            field<&Joint::axis>("axis", "Axis",
                                "What it turns about or slides along, in a's frame.")
                .when(isOneOf<JointType::Hinge, JointType::Slider>),
            field<&Joint::start>("start", "Start", "Its angle as placed.")
                .measures(Angle)
                .when(isHinge),
            field<&Joint::start>("start", "Start", "Its travel as placed.")
                .measures(Length)
                .when(isSlider),
            field<&Joint::limits>("limits", "Limits", "The lowest and the highest angle.")
                .measures(Angle)
                .when(isHinge),
            field<&Joint::limits>("limits", "Limits", "The lowest and the highest travel.")
                .measures(Length)
                .when(isSlider),
            field<&Joint::damping>("damping", "Damping",
                                   "A force against the motion, and in proportion to it.")
                .measures(LinearDamping, notNegative)
                .when(isOneOf<JointType::Spring, JointType::Slider>),
            field<&Joint::damping>("damping", "Damping",
                                   "A torque against the turning, and in proportion to it.")
                .measures(AngularDamping, notNegative)
                .when(isHinge),
            nested<&Joint::motor>("motor", "Motor", motorTable<AngularSpeed, Torque>,
                                  "Drives the hinge.")
                .when(isHinge),
            nested<&Joint::motor>("motor", "Motor", motorTable<Speed, Force>, "Drives the slider.")
                .when(isSlider),
        },
        checkJoint);
    return table;
}

} // namespace polhode::table
