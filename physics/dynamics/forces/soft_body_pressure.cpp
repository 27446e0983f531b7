#include "physics/dynamics/forces/laws.h"

namespace polhode {
namespace {

/// One part of what soft bodies do to a rigid one, which their own step has found for this tick.
class SoftBodyPressure final : public ForceLaw {
public:
    SoftBodyPressure(Spatial Press::* part, Account ledgerAccount, ForceKind arrowKind)
        : ForceLaw(ledgerAccount, arrowKind), part_(part) {}

    bool actsOn(const BodyModel& /*model*/, const BodyState& state) const override {
        return state.press != nullptr;
    }

    Load loadOn(const Subject& body) const override {
        const Press& press = *body.state.press;
        return {press.*part_, press.point - body.now.place.position};
    }

    bool isSteady(double /*time*/) const override { return false; }

private:
    Spatial Press::* part_;
};

} // namespace

void addSoftBodyPressure(Model& model) {
    if (!model.softBodies.empty()) {
        model.laws.add<SoftBodyPressure>(&Press::normal, Account::Impact, ForceKind::Normal);
        model.laws.add<SoftBodyPressure>(&Press::friction, Account::Friction, ForceKind::Friction);
    }
}

} // namespace polhode
