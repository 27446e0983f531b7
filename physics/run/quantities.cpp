// The channel table. A new channel is one row.
#include "physics/run/quantities.h"

namespace polhode {
namespace {

/// Under this tilt (rad) the axis has no azimuth to speak of.
constexpr double uprightTilt = 1e-9;

struct QuantityRows {
    std::vector<Quantity> quantities;
    std::vector<QuantityReader> readers;

    /// `read` gives a number or a vector, from the frame and the subject's index.
    template <class Read>
    void add(SubjectKind subject, const std::string& key, Dimension dimension,
             std::string_view sentence, Read read) {
        if constexpr (std::is_arithmetic_v<std::invoke_result_t<Read, const Frame&, std::size_t>>) {
            quantities.push_back({key, subject, dimension, sentence});
            readers.emplace_back(read);
        } else {
            for (int axis = 0; axis < 3; ++axis) {
                add(subject, key + "." + "xyz"[axis], dimension, sentence,
                    [read, axis](const Frame& frame, std::size_t i) {
                        return read(frame, i)[axis];
                    });
            }
        }
    }

    /// `read` is a member of `BodySample`, or a function of one and perhaps of the world.
    template <class Read>
    void body(const std::string& key, Dimension dimension, std::string_view sentence, Read read) {
        add(SubjectKind::Body, key, dimension, sentence, [read](const Frame& frame, std::size_t i) {
            if constexpr (std::is_invocable_v<Read, const BodySample&>) {
                return std::invoke(read, frame.bodies[i]);
            } else {
                return read(frame.bodies[i], frame.scene->world);
            }
        });
    }

    template <class Read>
    void soft(const std::string& key, Dimension dimension, std::string_view sentence, Read read) {
        add(SubjectKind::SoftBody, key, dimension, sentence,
            [read](const Frame& frame, std::size_t i) {
                return std::invoke(read, frame.softBodies[i]);
            });
    }

    template <class Read>
    void world(const std::string& key, Dimension dimension, std::string_view sentence, Read read) {
        add(SubjectKind::World, key, dimension, sentence,
            [read](const Frame& frame, std::size_t) { return std::invoke(read, frame.world); });
    }

    void ledger(const std::string& key, std::string_view sentence, Account account) {
        world("energy." + key, Dimension::Energy, sentence,
              [account](const WorldSample& sample) { return sample.ledger[account]; });
    }
};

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

double translationalEnergy(const BodySample& body) {
    return body.mass * body.velocity.squaredNorm() / 2;
}

double rotationalEnergy(const BodySample& body) {
    return body.angularVelocity.dot(body.angularMomentum) / 2;
}

void addBodyRows(QuantityRows& rows) {
    using enum Dimension;
    using Sample = const BodySample&;
    rows.body("position", Length, "Where the shape's origin is.",
              [](Sample b) { return b.pose.position; });
    rows.body("orientation.w", None, "The orientation, as a unit quaternion.",
              [](Sample b) { return b.pose.orientation.w(); });
    rows.body("orientation", None, "The orientation, as a unit quaternion.",
              [](Sample b) -> Vec3 { return b.pose.orientation.vec(); });
    rows.body("center_of_mass", Length, "Where the centre of mass is.", &BodySample::centerOfMass);
    rows.body("velocity", Speed, "The velocity of the centre of mass.", &BodySample::velocity);
    rows.body("speed", Speed, "The speed of the centre of mass.",
              [](Sample b) { return b.velocity.norm(); });
    rows.body("acceleration", Acceleration,
              "The acceleration of the centre of mass, between impacts.",
              &BodySample::acceleration);
    rows.body("acceleration.magnitude", Acceleration,
              "The size of the centre of mass's acceleration, between impacts.",
              [](Sample b) { return b.acceleration.norm(); });
    rows.body("angular_velocity", AngularSpeed, "The angular velocity, in the world frame.",
              &BodySample::angularVelocity);
    rows.body("angular_speed", AngularSpeed, "How fast it turns, about whatever axis.",
              [](Sample b) { return b.angularVelocity.norm(); });
    rows.body("spin", AngularSpeed,
              "How fast it turns about its own z axis; in a planar world, counter-clockwise.",
              spinOf);
    rows.body("axis", None, "The direction of its own z axis.", axisOf);
    rows.body("tilt", Angle, "The angle of its z axis from the upright.", tiltOfBody);
    rows.body("precession", AngularSpeed, "How fast its z axis circles the upright.", precessionOf);
    rows.body("momentum", Momentum, "Mass times velocity.",
              [](Sample b) -> Vec3 { return b.mass * b.velocity; });
    rows.body("angular_momentum", AngularMomentum, "The angular momentum about the centre of mass.",
              &BodySample::angularMomentum);
    rows.body("energy.translational", Energy, "The energy of its travel.", translationalEnergy);
    rows.body("energy.rotational", Energy, "The energy of its turning.", rotationalEnergy);
    rows.body("energy.kinetic", Energy, "The energy of its travel and turning.",
              [](Sample b) { return translationalEnergy(b) + rotationalEnergy(b); });
    rows.body("energy.potential", Energy, "Its energy in gravity, which is zero at the origin.",
              &BodySample::potential);
    rows.body("energy.total", Energy, "Its kinetic and potential energy.",
              [](Sample b) { return translationalEnergy(b) + rotationalEnergy(b) + b.potential; });
    rows.body("contact.normal_force", Force,
              "The normal forces from all it touches: their mean since the last sample.",
              &BodySample::normalForce);
    rows.body("contact.friction_force", Force,
              "The friction forces from all it touches: their mean since the last sample.",
              &BodySample::frictionForce);
    rows.body("contact.slip", Speed, "How fast its fastest contact slides.", &BodySample::slip);
}

void addSoftBodyRows(QuantityRows& rows) {
    using enum Dimension;
    using Sample = const SoftSample&;
    rows.soft("center_of_mass", Length, "Where the centre of mass is.", &SoftSample::centerOfMass);
    rows.soft("velocity", Speed, "The velocity of the centre of mass.", &SoftSample::velocity);
    rows.soft("speed", Speed, "The speed of the centre of mass.",
              [](Sample s) { return s.velocity.norm(); });
    rows.soft("extent", Length, "How far its nodes spread along the world's axes.",
              &SoftSample::extent);
    rows.soft("pin_force", Force, "The force on its pins, with their own weight and wind.",
              &SoftSample::pinForce);
    rows.soft("pin_force.magnitude", Force, "The size of the net force on its pins.",
              [](Sample s) { return s.pinForce.norm(); });
    rows.soft("energy.kinetic", Energy, "The energy of its nodes' motion.", &SoftSample::kinetic);
    rows.soft("energy.potential", Energy, "Its energy in gravity, which is zero at the origin.",
              &SoftSample::potential);
    rows.soft("energy.elastic", Energy, "The energy in its springs.", &SoftSample::elastic);
    rows.soft("energy.total", Energy, "Its kinetic, potential and elastic energy.",
              [](Sample s) { return s.kinetic + s.potential + s.elastic; });
}

void addJointRows(QuantityRows& rows) {
    const auto coordinate = [](const Frame& frame, std::size_t i) {
        return frame.joints[i].coordinate;
    };
    rows.add(SubjectKind::Joint, "force", Dimension::Force, "The size of its force on body a.",
             [](const Frame& frame, std::size_t i) { return frame.joints[i].force; });
    rows.add(SubjectKind::Joint, "length", Dimension::Length,
             "The distance between its anchors; for a pulley, both legs.", coordinate);
    rows.add(SubjectKind::Joint, "angle", Dimension::Angle,
             "How far a hinge has turned, counting whole turns.", coordinate);
    rows.add(SubjectKind::Joint, "travel", Dimension::Length, "How far a slider has moved.",
             coordinate);
}

void addWorldRows(QuantityRows& rows) {
    using enum Dimension;
    rows.world("momentum", Momentum, "The momentum of everything.", &WorldSample::momentum);
    rows.world("angular_momentum", AngularMomentum,
               "The angular momentum of everything, about the origin.",
               &WorldSample::angularMomentum);
    rows.world("contacts", None, "How many pairs of things touch.", &WorldSample::contacts);
    rows.world("hits", None, "How many times the layers of tops have struck each other.",
               [](const WorldSample& sample) { return sample.hits.count; });
    rows.world("approximate", None, "How many bodies take the approximate step.",
               &WorldSample::approximateBodies);
    rows.world("penetration", Length, "The deepest overlap.", &WorldSample::penetration);
    rows.world("energy.kinetic", Energy, "The energy of all motion.", &WorldSample::kinetic);
    rows.world("energy.potential", Energy, "The energy in gravity.", &WorldSample::potential);
    rows.world("energy.elastic", Energy, "The energy in springs.", &WorldSample::elastic);
    rows.world("energy.total", Energy, "Kinetic, potential and elastic energy.",
               &WorldSample::total);
    rows.ledger("lost.friction", "Lost to sliding, drilling and rolling.", Account::Friction);
    rows.ledger("lost.impact", "Lost in impacts.", Account::Impact);
    rows.ledger("lost.air", "Lost to the air.", Account::Air);
    rows.ledger("lost.damping", "Lost to dampers.", Account::Damping);
    rows.ledger("work.drive", "Put in by forces, motors, kinematic bodies and the wind.",
                Account::Drive);
    rows.ledger("work.hand", "Put in by the mouse and by edits.", Account::Hand);
    rows.world("energy.residual", Energy, "What the ledger cannot explain: the numerical error.",
               &WorldSample::residual);
}

const QuantityRows& quantityRows() {
    static const QuantityRows rows = [] {
        QuantityRows all;
        addBodyRows(all);
        addSoftBodyRows(all);
        addJointRows(all);
        addWorldRows(all);
        return all;
    }();
    return rows;
}

} // namespace

std::span<const Quantity> quantityTable() {
    return quantityRows().quantities;
}

std::span<const QuantityReader> quantityReaders() {
    return quantityRows().readers;
}

} // namespace polhode
