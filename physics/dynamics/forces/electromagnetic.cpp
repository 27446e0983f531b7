#include "physics/dynamics/forces/laws.h"
#include "physics/dynamics/forces/medium.h"

namespace polhode {

namespace {

/// F = q E, with no energy at the origin.
class ElectricField final : public ForceLaw {
public:
    explicit ElectricField(Vec3 field)
        : ForceLaw(Account::Potential, ForceKind::Electric), field_(std::move(field)) {}

    bool actsOn(const BodyModel& model, const BodyState& /*state*/) const override {
        return model.charge != 0;
    }
    Load loadOn(const Subject& body) const override { return {{body.model.charge * field_}}; }
    double potential(const Subject& body) const override {
        return -body.model.charge * field_.dot(body.now.place.position);
    }

private:
    Vec3 field_;
};

/// F = q v x B. It does no work, so none is booked, and any that a step does shows in the residual.
class MagneticField final : public ForceLaw {
public:
    explicit MagneticField(Vec3 field)
        : ForceLaw(Account::Potential, ForceKind::Magnetic), field_(std::move(field)) {}

    bool actsOn(const BodyModel& model, const BodyState& /*state*/) const override {
        return model.charge != 0;
    }
    Load loadOn(const Subject& body) const override {
        return {{body.model.charge * body.now.velocity.linear.cross(field_)}};
    }
    double fastestRate(const Subject& body) const override {
        return Passage::turningSafety * std::abs(body.model.charge) * field_.norm() /
               body.model.mass;
    }

private:
    Vec3 field_;
};

} // namespace

void addElectromagneticFields(Model& model) {
    if (!model.world.electricField.isZero(0)) {
        model.laws.add<ElectricField>(model.world.electricField);
    }
    if (!model.world.magneticField.isZero(0)) {
        model.laws.add<MagneticField>(model.world.magneticField);
    }
}

} // namespace polhode
