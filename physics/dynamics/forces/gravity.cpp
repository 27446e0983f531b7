#include "physics/dynamics/forces/laws.h"

namespace polhode {
namespace {

/// F = m g, with no energy at the origin.
class Gravity final : public ForceLaw {
public:
    explicit Gravity(Vec3 g) : ForceLaw(Account::Potential, std::nullopt), g_(std::move(g)) {}

    std::optional<Vec3> uniformAcceleration() const override { return g_; }

    Load loadOn(const Subject& body) const override { return {{body.model.mass * g_}}; }

    double potential(const Subject& body) const override {
        return -body.model.mass * g_.dot(body.now.place.position);
    }

    double potentialOfNodes(const SoftBodyModel& model, const SoftBodyState& state) const override {
        return -g_.dot(state.positions.transpose() * model.mass);
    }

private:
    Vec3 g_;
};

} // namespace

void addGravity(Model& model) {
    model.laws.add<Gravity>(model.world.gravity);
}

} // namespace polhode
