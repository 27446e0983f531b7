#include "physics/property/row.h"
#include "physics/scene/body/body.h"

namespace polhode {
namespace {

/// A tensor that was turned and printed is symmetric to about this share of its size.
constexpr double symmetryTolerance = 1e-9;
/// A flat plate meets the triangle inequality exactly, and its moments may be typed to 3 digits.
constexpr double triangleTolerance = 0.005;

/// Sylvester's criterion.
bool isPositiveDefinite(const Mat3& m) {
    return m(0, 0) > 0 && m.topLeftCorner<2, 2>().determinant() > 0 && m.determinant() > 0;
}

void checkRigidbody(const Rigidbody& rigidbody) {
    if (!rigidbody.inertia) {
        return;
    }
    const Mat3 inertia = *rigidbody.inertia / rigidbody.inertia->cwiseAbs().maxCoeff();
    requireOf(!((inertia - inertia.transpose()).norm() > symmetryTolerance), "inertia",
              "the tensor must be symmetric");
    requireOf(isPositiveDefinite(inertia), "inertia", "every principal moment must be above 0");
    // The second moments of the mass, trace / 2 - I, cannot be negative in any direction.
    const double halfTrace = (1 + triangleTolerance) * inertia.trace() / 2;
    requireOf(isPositiveDefinite(halfTrace * Mat3::Identity() - inertia), "inertia",
              "no body has one principal moment above the sum of the other two");
}

Value massInEffect(const Scene& /*scene*/, const Body& body) {
    return massProperties(body).mass;
}

Value densityInEffect(const Scene& /*scene*/, const Body& body) {
    const double volume = unitMassProperties(body.physicalShape()).mass;
    return volume > 0 ? Value(massProperties(body).mass / volume) : Value();
}

const Table& rigidbodyTable() {
    using enum Dimension;
    static const Table table = tableOf<Rigidbody>(
        {
            choice<&Rigidbody::motion>("motion", "Motion", {"dynamic", "static", "kinematic"},
                                       "A dynamic body obeys forces, a static one stays still, and "
                                       "a kinematic one keeps its velocities.")
                .state(),
            field<&Rigidbody::mass>("mass", "Mass",
                                    "The mass follows from the density unless it is given.")
                .measures(Mass, positive)
                .derived(massInEffect),
            field<&Rigidbody::density>("density", "Density",
                                       "Sets the mass from the shape's volume.")
                .measures(Density, positive)
                .yieldsTo("mass")
                .beforeSet([](Rigidbody& r) { r.mass.reset(); })
                .derived(densityInEffect),
            field<&Rigidbody::velocity>("velocity", "Velocity",
                                        "The velocity of the centre of mass, in the world frame.")
                .measures(Speed)
                .state()
                .live(),
            field<&Rigidbody::angularVelocity>("angular_velocity", "Angular velocity",
                                               "The angular velocity, in the world frame.")
                .measures(AngularSpeed)
                .state()
                .live(),
            field<&Rigidbody::centerOfMass>("center_of_mass", "Centre of mass",
                                            "Where the centre of mass is, in the body's frame. It "
                                            "follows from the shape unless it is given.")
                .measures(Length)
                .derived<Body>(
                    [](const Scene&, const Body& b) -> Value { return massProperties(b).center; })
                .rare(),
            field<&Rigidbody::inertia>("inertia", "Inertia",
                                       "The inertia about the centre of mass, in the body's frame. "
                                       "It follows from the shape unless it is given.")
                .measures(Inertia)
                .derived<Body>(
                    [](const Scene&, const Body& b) -> Value { return massProperties(b).inertia; })
                .rare(),
            field<&Rigidbody::linearDamping>(
                "linear_damping", "Linear damping",
                "A force against the velocity, and in proportion to it.")
                .measures(LinearDamping, notNegative)
                .rare(),
            field<&Rigidbody::angularDamping>(
                "angular_damping", "Angular damping",
                "A torque against the rotation, and in proportion to it.")
                .measures(AngularDamping, notNegative)
                .rare(),
            field<&Rigidbody::dragCoefficient>(
                "drag_coefficient", "Drag coefficient",
                "Scales the air's force. It is the usual value for the shape unless it is given.")
                .within(notNegative)
                .derived<Body>(
                    [](const Scene&, const Body& b) -> Value { return dragCoefficient(b); })
                .rare(),
            field<&Rigidbody::spinDrag>(
                "spin_drag", "Spin drag",
                "Scales the air's torque, which grows as the square of the spin.")
                .within(notNegative)
                .rare(),
            field<&Rigidbody::liftCoefficient>(
                "lift_coefficient", "Lift coefficient",
                "Scales the Magnus force, by which a spinning body swerves.")
                .rare(),
            field<&Rigidbody::charge>("charge", "Charge",
                                      "Its electric charge, at the centre of mass.")
                .measures(Charge)
                .rare(),
        },
        checkRigidbody);
    return table;
}

Row<Body> collidesRow() {
    return Row<Body>(Kind::Flag, "collider", "Collides", "Whether it touches other things.")
        .through([](const Body& body) -> Value { return body.collides; },
                 [](Body& body, const Value& value) {
                     body.collides = std::get<bool>(value);
                     body.collider.reset();
                 })
        .under("Shape");
}

void checkBody(const Body& body) {
    requireOf(body.collides || !body.collider, "collider", "cannot be both false and a shape");
}

} // namespace

const Table& bodyTable() {
    static const Table table = tableOf<Body>(
        {
            nameRow<Body>(),
            nested<&Body::shape>("shape", "Shape", shapeTable,
                                 "The shape that is drawn. It is also used for contact, unless the "
                                 "body has another collider.")
                .required(),
            field<&Body::pose, &Pose::position>("position", "Position",
                                                "Where the shape's origin is.")
                .measures(Dimension::Length)
                .state()
                .under("Placement"),
            field<&Body::pose, &Pose::orientation>("orientation", "Rotation",
                                                   "How it is turned from the world's axes.")
                .state()
                .under("Placement"),
            nested<&Body::rigidbody>("rigidbody", "Rigidbody", rigidbodyTable,
                                     "Lets the body move. A body without this is scenery."),
            collidesRow(),
            nested<&Body::collider>("collider", "Own collider", shapeTable,
                                    "Another shape, which is used for contact and for mass in "
                                    "place of the one that is drawn."),
            nested<&Body::material>("material", "Material", materialTable,
                                    "How its surface grips and bounces."),
            nested<&Body::appearance>("appearance", "Appearance", appearanceTable,
                                      "How it is drawn."),
        },
        checkBody);
    return table;
}

} // namespace polhode
