#include "physics/dynamics/forces/laws.h"

namespace polhode {
namespace {

/// One part of what soft bodies do to a rigid one, which their own step has found for this tick.
class SoftBodyPressure final : public ForceLaw {
public:
    SoftBodyPressure(Spatial SoftContactLoad::* part, Account ledgerAccount,
                     std::optional<ForceKind> arrowKind)
        : ForceLaw(ledgerAccount, arrowKind), part_(part) {}

    bool actsOn(const BodyModel& /*model*/, const BodyState& state) const override {
        return state.softContactLoad != nullptr;
    }

    Load loadOn(const Subject& body) const override {
        const SoftContactLoad& softContactLoad = *body.state.softContactLoad;
        return {softContactLoad.*part_, softContactLoad.point - body.now.place.position};
    }

    bool isSteady(double /*time*/) const override { return false; }

private:
    Spatial SoftContactLoad::* part_;
};

} // namespace

void addSoftBodyPressure(Model& model) {
    if (!model.softBodies.empty()) {
        model.laws.add<SoftBodyPressure>(&SoftContactLoad::normal, Account::Impact,
                                         ForceKind::Normal);
        model.laws.add<SoftBodyPressure>(&SoftContactLoad::friction, Account::Friction,
                                         ForceKind::Friction);
        // Each joint has an arrow of its own.
        model.laws.add<SoftBodyPressure>(&SoftContactLoad::joints, Account::Impact, std::nullopt);
    }
}

} // namespace polhode
