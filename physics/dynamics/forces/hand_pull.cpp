#include "physics/dynamics/forces/laws.h"
#include "physics/dynamics/model/body_motion.h"

namespace polhode {
namespace {

/// The user's hand: a plain push, or a critically damped spring that also carries the weight.
class HandPull final : public ForceLaw {
public:
    explicit HandPull(World world)
        : ForceLaw(Account::Hand, ForceKind::Hand), world_(std::move(world)) {}

    bool actsOn(const BodyModel& /*model*/, const BodyState& state) const override {
        return state.hand != nullptr;
    }

    Load loadOn(const Subject& body) const override {
        const Hand& hand = *body.state.hand;
        const auto& [rotation, center] = body.now.place;
        const auto& [v, w] = body.now.velocity;
        const Vec3 arm = rotation * hand.point;
        if (!hand.target) {
            return Load::at(arm, hand.force);
        }
        Vec3 pull = square(handRate) * (*hand.target - center - arm);
        pull *= std::min(1.0, strongestPull / std::max(pull.norm(), 1.0));
        const Vec3 wanted = pull - 2 * handRate * (v + w.cross(arm)) - world_.gravity;
        // The spring acts on the mass that the body has at that point.
        const Mat3 levers = Mat3::Identity().rowwise().cross(arm);
        const Mat3 turning = inverseInertiaOf(body.model, world_, Motion::Dynamic, rotation);
        const Mat3 mobility =
            Mat3::Identity() / body.model.mass + levers * turning * levers.transpose();
        // Fingers calm a swinging body, but leave a top its spin.
        const Vec3 swing =
            body.model.isRound() && !world_.planar ? perpendicularPart(w, rotation.col(2)) : w;
        return Load::at(arm, mobility.inverse() * wanted,
                        -calmingRate * body.model.rotor.smallestMoment() * swing);
    }

    double fastestRate(const Subject& /*body*/) const override { return handRate; }
    bool dependsOnTurning(const BodyModel& /*model*/) const override { return true; }
    bool isSteady(double /*time*/) const override { return false; }

private:
    /// A held body stops swinging in about an eighth of a second (1/s).
    static constexpr double calmingRate = 8;

    World world_;
};

} // namespace

void addHand(Model& model) {
    model.laws.add<HandPull>(model.world);
}

} // namespace polhode
