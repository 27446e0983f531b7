#include "physics/dynamics/forces/laws.h"
#include "physics/dynamics/model/live_values.h"
#include "physics/dynamics/model/state.h"
#include "physics/joints/joint_geometry.h"

namespace polhode {
namespace {

/// U = k (|pa - pb| - L)^2 / 2, between a spring joint's anchors. Its damper is a row of the joint,
/// since that may be too stiff to step explicitly.
class Coil {
public:
    Coil(const JointModel& joint, const Model& model)
        : stiffness_(joint.stiffness),
          ends_{{{joint.bodyA, joint.anchorA}, {joint.bodyB, joint.anchorB}}} {
        double mobility = 0;
        for (const auto& [body, anchor] : ends_) {
            mobility += body != worldBody ? model.bodies[body].mobilityAt(anchor) : 0;
        }
        frequency_ = std::sqrt(stiffness_ * mobility);
    }

    bool holds(const Subject& body) const {
        return body.index == ends_[0].body || body.index == ends_[1].body;
    }

    Load loadOn(const Subject& body, double length) const {
        const Span span = spanFrom(body);
        // With no rest length the force is linear, and needs no direction.
        const double distance = span.apart.norm();
        const double stretchShare = length > 0 && distance > 0 ? 1 - length / distance : 1;
        return Load::at(span.arm, -stiffness_ * stretchShare * span.apart);
    }

    double potential(const Subject& body, double length) const {
        return stiffness_ * square(spanFrom(body).apart.norm() - length) / 2;
    }

    // Where its ends pass close by each other, a squeezed spring's force swings round at their
    // speed over their distance.
    double fastestRate(const Subject& body, double length) const {
        const Span span = spanFrom(body);
        const double distance = span.apart.norm();
        const double speed = distance < length / 2 ? passingSpeed(body) : 0;
        return std::max(frequency_, speed > 0 ? passingShare * speed / distance : 0);
    }

private:
    /// That swing is brief, and needs fewer steps to the radian than a lasting oscillation.
    static constexpr double passingShare = 0.25;

    struct End {
        int body;
        Vec3 anchor;
    };

    struct Span {
        Vec3 arm;   ///< of the subject's anchor
        Vec3 apart; ///< to that from the other
    };

    const End& nearEnd(const Subject& body) const {
        return ends_[body.index == ends_[0].body ? 0 : 1];
    }
    const End& farEnd(const Subject& body) const {
        return ends_[body.index == ends_[0].body ? 1 : 0];
    }

    Span spanFrom(const Subject& body) const {
        const End& far = farEnd(body);
        const Vec3 arm = body.now.place.rotation * nearEnd(body).anchor;
        return {arm, body.now.place.position + arm -
                         (far.body != worldBody ? body.others.of(far.body).place.toWorld(far.anchor)
                                                : far.anchor)};
    }

    /// Of one anchor against the other.
    double passingSpeed(const Subject& body) const {
        const End& far = farEnd(body);
        const Kinematics other = far.body != worldBody ? body.others.of(far.body) : Kinematics{};
        return (body.now.velocity.at(body.now.place.rotation * nearEnd(body).anchor) -
                other.velocity.at(other.place.rotation * far.anchor))
            .norm();
    }

    double stiffness_;
    double frequency_ = 0;
    std::array<End, 2> ends_;
};

class SpringLaw final : public ForceLaw {
public:
    SpringLaw(const JointModel& joint, const Model& model)
        : ForceLaw(Account::Elastic, ForceKind::Spring), coil_(joint, model), length_(joint.length),
          bodies_{joint.bodyA, joint.bodyB} {
        std::erase(bodies_, worldBody);
    }

    std::span<const int> bodies() const override { return bodies_; }
    Load loadOn(const Subject& body) const override { return coil_.loadOn(body, length_); }
    double potential(const Subject& body) const override { return coil_.potential(body, length_); }
    double fastestRate(const Subject& body) const override {
        return coil_.fastestRate(body, length_);
    }
    bool dependsOnTurning(const BodyModel& /*model*/) const override { return true; }

private:
    Coil coil_;
    double length_;
    std::vector<int> bodies_;
};

/// U = k (q - rest)^2 / 2, with q a hinge's angle or a slider's travel.
class AxisSpring final : public ForceLaw {
public:
    AxisSpring(const Model& model, int index)
        : ForceLaw(Account::Elastic, ForceKind::Spring), index_(index), joint_(model.joints[index]),
          bodies_{joint_.bodyA, joint_.bodyB} {
        std::erase(bodies_, worldBody);
    }

    std::span<const int> bodies() const override { return bodies_; }

    Load loadOn(const Subject& body) const override {
        const JointGeometry geometry = measure(body);
        const auto& [onA, onB, value] = geometry.coordinate;
        return {-joint_.stiffness * (value - joint_.length) *
                    (body.index == joint_.bodyA ? onA : onB),
                geometry.anchorA - body.now.place.position};
    }

    double potential(const Subject& body) const override {
        return joint_.stiffness * square(measure(body).coordinate.value - joint_.length) / 2;
    }

    double fastestRate(const Subject& body) const override {
        const JointGeometry geometry = measure(body);
        const Spatial& row =
            body.index == joint_.bodyA ? geometry.coordinate.onA : geometry.coordinate.onB;
        const double mobility =
            row.linear.squaredNorm() / body.model.mass +
            row.angular.dot(body.model.rotor.inverseInertia(body.now.place.rotation) * row.angular);
        return std::sqrt(static_cast<double>(bodies_.size()) * joint_.stiffness * mobility);
    }

    bool dependsOnTurning(const BodyModel& /*model*/) const override { return true; }

private:
    JointGeometry measure(const Subject& body) const {
        const auto placeOf = [&](int end) {
            return end == worldBody    ? Transform()
                   : end == body.index ? body.now.place
                                       : body.others.of(end).place;
        };
        JointGeometry geometry;
        measureJoint(joint_, placeOf(joint_.bodyA), placeOf(joint_.bodyB),
                     body.others.tickStart.state->joints[index_].coordinate, false, geometry);
        return geometry;
    }

    int index_;
    JointModel joint_;
    std::vector<int> bodies_;
};

/// A spring whose rest length follows a live formula, as a muscle's does.
class PumpedSpring final : public LiveLaw {
public:
    PumpedSpring(std::shared_ptr<const LiveValues> length, const JointModel& joint,
                 const Model& model)
        : LiveLaw(std::move(length), {joint.bodyA, joint.bodyB}, ForceKind::Spring),
          coil_(joint, model) {}

    Load loadOn(const Subject& body) const override {
        return coil_.holds(body) ? coil_.loadOn(body, lengthFor(body)) : Load();
    }
    double potential(const Subject& body) const override {
        return coil_.potential(body, lengthFor(body));
    }

    double fastestRate(const Subject& body) const override {
        const double feedback = 1 + values().gradient(body).leftCols<3>().norm();
        return std::max(
            coil_.holds(body) ? std::sqrt(feedback) * coil_.fastestRate(body, lengthFor(body)) : 0,
            LiveLaw::fastestRate(body));
    }

private:
    double lengthFor(const Subject& body) const {
        return std::max(0.0, values().at(body).linear.x());
    }

    Coil coil_;
};

} // namespace

void addSprings(Model& model) {
    for (int i = 0; const JointModel& joint : model.joints) {
        if (const auto length = LiveValues::of(model, joint.id, "rest_length");
            length && !joint.isBroken) {
            model.restLengths.emplace(i, length);
            model.laws.add<PumpedSpring>(length, joint, model);
        } else if (joint.stiffness > 0 && joint.kinematics->hasAxis) {
            model.laws.add<AxisSpring>(model, i);
        } else if (joint.stiffness > 0 && joint.bodyA != joint.bodyB) {
            model.laws.add<SpringLaw>(joint, model);
        }
        ++i;
    }
}

} // namespace polhode
