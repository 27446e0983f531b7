#include "physics/dynamics/forces/face_drag.h"
#include "physics/dynamics/forces/laws.h"

#include <algorithm>

namespace polhode {
namespace {

/// With u the velocity through the air and A the outline that meets it,
///     F = -rho Cd A |u| u / 2        T = -rho Cm r^5 |w| w / 2
class AirDrag final : public ForceLaw {
public:
    explicit AirDrag(Vec3 wind) : ForceLaw(Account::Air, ForceKind::Air), wind_(std::move(wind)) {}

    bool actsOn(const BodyModel& model, const BodyState& /*state*/) const override {
        return model.dragFactor > 0 || model.spinDragFactor > 0;
    }

    Load loadOn(const Subject& body) const override {
        const auto& [v, w] = body.now.velocity;
        return {.wrench = {resistance(body) * (wind_ - v), -spinResistance(body) * w},
                .medium = wind_};
    }

    double fastestRate(const Subject& body) const override {
        return 2 * std::max(resistance(body) / body.model.mass,
                            spinResistance(body) / body.model.rotor.smallestMoment());
    }

    bool dependsOnTurning(const BodyModel& model) const override {
        return model.dragFactor > 0 && !model.isRound();
    }

    bool loadNodes(const SoftBodyModel& model, const SoftBodyState& state, double /*time*/,
                   double duration, NodeLoad& load) const override {
        if (model.dragFactor == 0) {
            return false;
        }
        load.medium = wind_;
        findFaceDrag(model, state, duration, load);
        addFlutterDrag(model, state, duration, load);
        return true;
    }

private:
    double resistance(const Subject& body) const {
        const Vec3 u = body.now.place.directionToLocal(body.now.velocity.linear - wind_);
        return body.model.dragFactor * body.model.silhouette.sweptVolumeRate(u);
    }

    static double spinResistance(const Subject& body) {
        return body.model.spinDragFactor * body.now.velocity.angular.norm();
    }

    Vec3 wind_;
};

} // namespace

void addAirDrag(Model& model) {
    if (model.world.airDensity > 0) {
        model.laws.add<AirDrag>(model.world.wind);
    }
}

} // namespace polhode
