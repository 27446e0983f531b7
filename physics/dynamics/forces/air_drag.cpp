#include "physics/dynamics/forces/face_drag.h"
#include "physics/dynamics/forces/laws.h"
#include "physics/dynamics/forces/medium.h"

#include <algorithm>

namespace polhode {
namespace {

class AirDrag final : public WindLaw {
public:
    explicit AirDrag(const Model& model) : WindLaw(model, ForceKind::Air) {}

    bool actsOn(const BodyModel& model, const BodyState& /*state*/) const override {
        return model.drag.form > 0 || model.drag.spin > 0;
    }
    Load loadOn(const Subject& body) const override { return passageOf(body).drag(); }
    double fastestRate(const Subject& body) const override {
        return std::max(passageOf(body).dragRate(), gustRate(body));
    }
    bool dependsOnTurning(const BodyModel& model) const override {
        return model.drag.form > 0 && !model.isRound();
    }

    bool loadNodes(const SoftBodyModel& model, const SoftBodyState& state, double time,
                   double duration, NodeLoad& load) const override {
        if (model.dragFactor == 0) {
            return false;
        }
        load.medium = windAt(load.run, time + duration / 2);
        findFaceDrag(model, state, model.dragFactor, duration, load);
        addFlutterDrag(model, state, duration, load);
        return true;
    }
};

/// The Magnus force.
class AirLift final : public WindLaw {
public:
    explicit AirLift(const Model& model) : WindLaw(model, ForceKind::Lift) {}

    bool actsOn(const BodyModel& model, const BodyState& /*state*/) const override {
        return model.drag.lift != 0;
    }
    Load loadOn(const Subject& body) const override { return passageOf(body).lift(); }
    double fastestRate(const Subject& body) const override {
        return std::max(passageOf(body).liftRate(), gustRate(body));
    }
};

} // namespace

void addAirDrag(Model& model) {
    if (model.world.airDensity > 0) {
        model.laws.add<AirDrag>(model);
        if (std::ranges::any_of(model.bodies.kinds(),
                                [](const BodyModel& body) { return body.drag.lift != 0; })) {
            model.laws.add<AirLift>(model);
        }
    }
}

} // namespace polhode
