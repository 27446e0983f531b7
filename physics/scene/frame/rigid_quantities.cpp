#include "physics/scene/frame/quantity_table.h"

namespace polhode {

namespace {

/// Under this tilt (rad) the axis has no azimuth to speak of.
constexpr double uprightTilt = 1e-9;

Vec3 axisOf(const BodySample& body) {
    return body.pose.orientation * Vec3::UnitZ();
}

double spinOf(const BodySample& body, const World& world) {
    return world.planar ? 0 - body.angularVelocity.y() : body.angularVelocity.dot(axisOf(body));
}

double tiltOfBody(const BodySample& body) {
    return tiltOf(axisOf(body));
}

double precessionOf(const BodySample& body) {
    const Vec3 axis = axisOf(body);
    const double lean = axis.head<2>().squaredNorm();
    return lean > square(uprightTilt) ? axis.cross(body.angularVelocity.cross(axis)).z() / lean : 0;
}

double nutationOf(const BodySample& body) {
    const Vec3 axis = axisOf(body);
    return math::atan2(axis.cross(body.angularMomentum).norm(),
                       std::abs(axis.dot(body.angularMomentum)));
}

double nutationRateOf(const BodySample& body) {
    const Vec3 axis = axisOf(body);
    const Vec3 round = body.angularMomentum.normalized().cross(axis);
    return round.norm() > uprightTilt
               ? body.angularVelocity.cross(axis).dot(round) / round.squaredNorm()
               : 0;
}

double translationalEnergy(const BodySample& body) {
    return body.mass * body.velocity.squaredNorm() / 2;
}

double rotationalEnergy(const BodySample& body) {
    return body.angularVelocity.dot(body.angularMomentum) / 2;
}

struct RigidQuantities : QuantityTable {
    RigidQuantities() : QuantityTable("a body or top", locateIn<&Frame::bodies>) {}

    /// `read` takes a body and its world, and gives a number.
    template <class Read>
    void addInWorld(const std::string& key, Dimension dimension, std::string_view sentence,
                    Read read) {
        addRow(key, dimension, sentence, [read](const Frame& frame, std::size_t i) {
            return read(frame.bodies[i], frame.scene->world);
        });
        Quantity& row = rowsToComplete().back();
        row.ofBody = read;
        row.isKnownInStep = !key.starts_with("acceleration") && !key.starts_with("contact.") &&
                            key != "slow_precession";
    }

    /// `read` is a member of the sample, or a function of it. A vector makes a row for each part.
    template <class Read>
    void add(const std::string& key, Dimension dimension, std::string_view sentence, Read read) {
        if constexpr (std::is_arithmetic_v<
                          std::remove_cvref_t<std::invoke_result_t<Read, const BodySample&>>>) {
            addInWorld(key, dimension, sentence, [read](const BodySample& body, const World&) {
                return std::invoke(read, body);
            });
        } else {
            for (int axis = 0; axis < 3; ++axis) {
                add(key + "." + "xyz"[axis], dimension, sentence,
                    [read, axis](const BodySample& body) -> double {
                        return std::invoke(read, body)[axis];
                    });
            }
        }
    }
};

QuantityTable makeRigidQuantities() {
    RigidQuantities rows;
    using enum Dimension;
    using Sample = const BodySample&;
    rows.add("position", Length, "Where the shape's origin is.",
             [](Sample b) { return b.pose.position; });
    rows.add("orientation.w", None, "The orientation, as a unit quaternion.",
             [](Sample b) { return b.pose.orientation.w(); });
    rows.add("orientation", None, "The orientation, as a unit quaternion.",
             [](Sample b) -> Vec3 { return b.pose.orientation.vec(); });
    rows.add("center_of_mass", Length, "Where the centre of mass is.", &BodySample::centerOfMass);
    rows.add("velocity", Speed, "The velocity of the centre of mass.", &BodySample::velocity);
    rows.add("speed", Speed, "The speed of the centre of mass.",
             [](Sample b) { return b.velocity.norm(); });
    rows.add("acceleration", Acceleration,
             "The acceleration of the centre of mass, between impacts.", &BodySample::acceleration);
    rows.add("acceleration.magnitude", Acceleration,
             "The size of the centre of mass's acceleration, between impacts.",
             [](Sample b) { return b.acceleration.norm(); });
    rows.add("angular_velocity", AngularSpeed, "The angular velocity, in the world frame.",
             &BodySample::angularVelocity);
    rows.add("angular_speed", AngularSpeed, "How fast it turns, about whatever axis.",
             [](Sample b) { return b.angularVelocity.norm(); });
    rows.addInWorld("spin", AngularSpeed,
                    "How fast it turns about its own z axis. In a planar world, it is how fast it "
                    "turns counter-clockwise.",
                    spinOf);
    rows.add("axis", None, "The direction of its own z axis.", axisOf);
    rows.add("tilt", Angle, "The angle of its z axis from the upright.", tiltOfBody);
    rows.add("precession", AngularSpeed,
             "How fast its z axis circles the upright at this instant, with any nutation.",
             precessionOf);
    rows.add("slow_precession", AngularSpeed,
             "How fast a top circles the upright, without its nutation. For any other body, it "
             "equals the precession.",
             [](Sample b) { return b.slowPrecession.value_or(precessionOf(b)); });
    rows.add("nutation", Angle,
             "The angle between its z axis and its angular momentum, about which that axis nods.",
             nutationOf);
    rows.add("nutation_rate", AngularSpeed, "How fast its z axis circles its angular momentum.",
             nutationRateOf);
    rows.add("momentum", Momentum, "Mass times velocity.",
             [](Sample b) -> Vec3 { return b.mass * b.velocity; });
    rows.add("angular_momentum", AngularMomentum, "The angular momentum about the centre of mass.",
             &BodySample::angularMomentum);
    rows.add("energy.translational", Energy, "The energy of its travel.", translationalEnergy);
    rows.add("energy.rotational", Energy, "The energy of its turning.", rotationalEnergy);
    rows.add("energy.kinetic", Energy, "The energy of its travel and turning.",
             [](Sample b) { return translationalEnergy(b) + rotationalEnergy(b); });
    rows.add("energy.potential", Energy,
             "Its energy in gravity, in a uniform electric field and in fluids.",
             &BodySample::potential);
    rows.add("energy.total", Energy, "Its kinetic and potential energy.",
             [](Sample b) { return translationalEnergy(b) + rotationalEnergy(b) + b.potential; });
    rows.add("contact.normal_force", Force,
             "The normal force from all that it touches, averaged since the last sample.",
             &BodySample::normalForce);
    rows.add("contact.friction_force", Force,
             "The friction force from all that it touches, averaged since the last sample.",
             &BodySample::frictionForce);
    rows.add("contact.slip", Speed, "How fast its fastest contact slides.", &BodySample::slip);
    return rows;
}

} // namespace

const QuantityTable& rigidQuantities() {
    static const QuantityTable table = makeRigidQuantities();
    return table;
}

} // namespace polhode
