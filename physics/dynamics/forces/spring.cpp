#include "physics/dynamics/forces/laws.h"

namespace polhode {
namespace {

/// U = k (|pa - pb| - L)^2 / 2, between a spring joint's anchors. Its damper is a row of the joint,
/// since that may be too stiff to step explicitly.
class SpringLaw final : public ForceLaw {
public:
    SpringLaw(const JointModel& joint, const Model& model)
        : ForceLaw(Account::Elastic, ForceKind::Spring), stiffness_(joint.stiffness),
          length_(joint.length),
          ends_{{{joint.bodyA, joint.anchorA}, {joint.bodyB, joint.anchorB}}} {
        double mobility = 0;
        for (const auto& [body, anchor] : ends_) {
            if (body != worldBody) {
                bodies_.push_back(body);
                mobility += model.bodies[body].mobilityAt(anchor);
            }
        }
        frequency_ = std::sqrt(stiffness_ * mobility);
    }

    std::span<const int> bodies() const override { return bodies_; }

    Load loadOn(const Subject& body) const override {
        const Span span = spanFrom(body);
        // With no rest length the force is linear, and needs no direction.
        const double distance = span.apart.norm();
        const double stretchShare = length_ > 0 && distance > 0 ? 1 - length_ / distance : 1;
        return Load::at(span.arm, -stiffness_ * stretchShare * span.apart);
    }

    double potential(const Subject& body) const override {
        return stiffness_ * square(spanFrom(body).apart.norm() - length_) / 2;
    }

    // Where its ends pass close by each other, a squeezed spring's force swings round at their
    // speed over their distance.
    double fastestRate(const Subject& body) const override {
        const Span span = spanFrom(body);
        const double distance = span.apart.norm();
        const bool squeezed = distance < length_ / 2 && span.speed > 0;
        return std::max(frequency_, squeezed ? passingShare * span.speed / distance : 0);
    }

    bool dependsOnTurning(const BodyModel& /*model*/) const override { return true; }

private:
    /// That swing is brief, and needs fewer steps to the radian than a lasting oscillation.
    static constexpr double passingShare = 0.25;

    struct End {
        int body;
        Vec3 anchor;
    };

    struct Span {
        Vec3 arm;     ///< of the subject's anchor
        Vec3 apart;   ///< to that from the other
        double speed; ///< of the one against the other
    };

    Span spanFrom(const Subject& body) const {
        const bool isFirst = body.index == ends_[0].body;
        const End& far = ends_[isFirst ? 1 : 0];
        const Kinematics& own = body.now;
        const Kinematics other = far.body != worldBody ? body.others.of(far.body) : Kinematics{};
        const Vec3 arm = own.place.rotation * ends_[isFirst ? 0 : 1].anchor;
        const Vec3 farArm = other.place.rotation * far.anchor;
        return {arm, own.place.position + arm - other.place.position - farArm,
                (own.velocity.linear + own.velocity.angular.cross(arm) - other.velocity.linear -
                 other.velocity.angular.cross(farArm))
                    .norm()};
    }

    double stiffness_;
    double length_;
    double frequency_ = 0;
    std::array<End, 2> ends_;
    std::vector<int> bodies_;
};

} // namespace

void addSprings(Model& model) {
    for (const JointModel& joint : model.joints) {
        if (joint.stiffness > 0 && joint.bodyA != joint.bodyB) {
            model.laws.add<SpringLaw>(joint, model);
        }
    }
}

} // namespace polhode
