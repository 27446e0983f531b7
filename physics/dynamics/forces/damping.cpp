#include "physics/dynamics/forces/laws.h"

#include <algorithm>

namespace polhode {
namespace {

bool isDamped(const BodyModel& body) {
    return body.linearDamping > 0 || body.angularDamping > 0;
}

/// F = -c v, and T = -k w.
class Damping final : public ForceLaw {
public:
    Damping() : ForceLaw(Account::Damping, ForceKind::Damping) {}

    bool actsOn(const BodyModel& model, const BodyState& /*state*/) const override {
        return isDamped(model);
    }

    Load loadOn(const Subject& body) const override {
        const auto& [v, w] = body.now.velocity;
        return {{-body.model.linearDamping * v, -body.model.angularDamping * w}};
    }

    double fastestRate(const Subject& body) const override {
        return std::max(body.model.linearDamping / body.model.mass,
                        body.model.angularDamping / body.model.rotor.smallestMoment());
    }
};

} // namespace

void addDamping(Model& model) {
    if (std::ranges::any_of(model.bodies.kinds(), isDamped)) {
        model.laws.add<Damping>();
    }
}

} // namespace polhode
