#include "physics/dynamics/forces/laws.h"
#include "physics/dynamics/forces/medium.h"
#include "physics/geometry/immersion.h"
#include "physics/scene/rigid_thing.h"
#include "physics/shapes/shapes.h"

namespace polhode {

namespace {

/// With so many facets in a turn, a floating cylinder's waterline is right to 0.05% of its radius.
constexpr int displacerSegments = 64;

/// Of each of a model's bodies; null for one that displaces nothing.
using Displacers = std::vector<std::shared_ptr<const Displacer>>;

Displacers displacersOf(const Model& model) {
    Displacers all;
    const std::vector<Body>& bodies = model.scene->bodies;
    for (const RigidThing& thing : rigidThingsOf(*model.scene)) {
        const std::size_t i = all.size();
        const Shape* shape = i < bodies.size() ? &bodies[i].physicalShape() : nullptr;
        if (model.bodies[i].mass <= 0) {
            all.emplace_back();
        } else if (shape != nullptr && i > 0 && all.back() &&
                   *shape == bodies[i - 1].physicalShape() &&
                   model.bodies[i].center == model.bodies[i - 1].center) {
            all.push_back(all.back()); // as in an array of copies
        } else {
            Displacer displacer(
                shape != nullptr ? boundaryOf(*shape, displacerSegments)
                                 : closedSurfaceOf(thing.colliding.mesh(displacerSegments)),
                model.bodies[i].center,
                shape != nullptr ? std::optional(unitMassProperties(*shape).mass) : std::nullopt);
            if (const auto* ball = std::get_if<Sphere>(shape)) {
                displacer.beBall(ball->radius);
            }
            all.push_back(displacer.volume() > 0
                              ? std::make_shared<const Displacer>(std::move(displacer))
                              : nullptr);
        }
    }
    return all;
}

/// A field that one fluid exerts on what is in it.
class FluidLaw : public ForceLaw {
public:
    FluidLaw(Account ledgerAccount, ForceKind arrowKind, Fluid fluid,
             std::shared_ptr<const Displacers> displacers)
        : ForceLaw(ledgerAccount, arrowKind), fluid_(std::move(fluid)),
          displacers_(std::move(displacers)) {}

    bool actsOn(const BodyModel& model, const BodyState& /*state*/) const override {
        return model.mass > 0;
    }

protected:
    const Fluid& fluid() const { return fluid_; }
    const Displacer* displacerOf(const Subject& body) const {
        return (*displacers_)[body.index].get();
    }

    Immersed immersed(const Subject& body, const Transform& place) const {
        return displacerOf(body) != nullptr ? displacerOf(body)->immersedIn(fluid_.bounds(), place)
                                            : Immersed();
    }
    double submergedShare(const Subject& body) const {
        const double volume = immersed(body, body.now.place).volume;
        return volume > 0 ? volume / displacerOf(body)->volume() : 0;
    }

    /// Whether any of it may be wet within a tick.
    bool isNear(const Subject& body) const {
        return displacerOf(body) != nullptr &&
               fluid_.bounds().exteriorDistance(body.now.place.position) <
                   displacerOf(body)->reach() + tickLength * body.now.velocity.linear.norm();
    }

private:
    Fluid fluid_;
    std::shared_ptr<const Displacers> displacers_;
};

/// F = -rho V g, at the centroid of the submerged volume V.
class Buoyancy final : public FluidLaw {
public:
    Buoyancy(const Fluid& water, std::shared_ptr<const Displacers> displacers, Vec3 gravity)
        : FluidLaw(Account::Potential, ForceKind::Buoyancy, water, std::move(displacers)),
          gravity_(std::move(gravity)) {}

    Load loadOn(const Subject& body) const override {
        const Immersed part = immersed(body, body.now.place);
        Load load = part.volume > 0 ? Load::at(part.moment / part.volume,
                                               -fluid().density * part.volume * gravity_)
                                    : Load();
        if (part.crossesSide || !gravity_.head<2>().isZero(0)) {
            load.power = energyRate(body) + power(load.wrench, body.now.velocity);
        }
        return load;
    }

    double potential(const Subject& body) const override { return energyAt(body, body.now.place); }

    double fastestRate(const Subject& body) const override {
        if (!isNear(body)) {
            return 0;
        }
        // The waterline's area is at most about the volume over the body's half thickness.
        const double size = body.model.size();
        const double stiffness =
            fluid().density * gravity_.norm() * displacerOf(body)->volume() / size;
        const double bobbing = std::sqrt(
            stiffness * body.model.mobilityAt(displacerOf(body)->reach() / 2 * Vec3::UnitX()));
        return std::max(bobbing, enteringShare * body.now.velocity.linear.norm() / size);
    }

    bool dependsOnTurning(const BodyModel& model) const override { return !model.isBall; }

private:
    /// Going through the surface takes ten steps or more.
    static constexpr double enteringShare = 0.2;

    double energyAt(const Subject& body, const Transform& place) const {
        return -fluid().density * gravity_.z() * immersed(body, place).depthIntegral;
    }

    /// The fluid has no walls, so a body can slip in or out sideways, where no force acts. What
    /// that does to its potential energy is booked as a drive.
    double energyRate(const Subject& body) const {
        constexpr double moment = 1e-6;
        const auto after = [&](double time) {
            const auto& [v, w] = body.now.velocity;
            return energyAt(body, {turnBy(time * w) * body.now.place.rotation,
                                   body.now.place.position + time * v});
        };
        return (after(moment) - after(-moment)) / (2 * moment);
    }

    Vec3 gravity_;
};

/// The submerged share of the air's drag at the fluid's density, and of Stokes' 6 pi mu r v.
class FluidDrag final : public FluidLaw {
public:
    FluidDrag(const Fluid& water, std::shared_ptr<const Displacers> displacers)
        : FluidLaw(Account::Fluid, ForceKind::Air, water, std::move(displacers)) {}

    Load loadOn(const Subject& body) const override {
        const double share = submergedShare(body);
        if (share == 0) {
            return {};
        }
        Load load = Passage(body, share * fluid().density, Vec3::Zero()).drag();
        load.wrench.linear -= share * stokesResistance(body) * body.now.velocity.linear;
        return load;
    }

    double fastestRate(const Subject& body) const override {
        return isNear(body) ? Passage(body, fluid().density, Vec3::Zero()).dragRate() +
                                  stokesResistance(body) / body.model.mass
                            : 0;
    }

private:
    double stokesResistance(const Subject& body) const {
        return 6 * pi * fluid().viscosity * math::cbrt(3 * displacerOf(body)->volume() / (4 * pi));
    }
};

class FluidLift final : public FluidLaw {
public:
    FluidLift(const Fluid& water, std::shared_ptr<const Displacers> displacers)
        : FluidLaw(Account::Fluid, ForceKind::Lift, water, std::move(displacers)) {}

    bool actsOn(const BodyModel& model, const BodyState& /*state*/) const override {
        return model.drag.lift != 0;
    }
    Load loadOn(const Subject& body) const override {
        return Passage(body, submergedShare(body) * fluid().density, Vec3::Zero()).lift();
    }
    double fastestRate(const Subject& body) const override {
        return isNear(body) ? Passage(body, fluid().density, Vec3::Zero()).liftRate() : 0;
    }
};

} // namespace

void addFluids(Model& model) {
    if (model.scene->fluids.empty()) {
        return;
    }
    const auto displacers = std::make_shared<const Displacers>(displacersOf(model));
    for (const Fluid& fluid : model.scene->fluids) {
        model.laws.add<Buoyancy>(fluid, displacers, model.world.gravity);
        model.laws.add<FluidDrag>(fluid, displacers);
        model.laws.add<FluidLift>(fluid, displacers);
    }
}

} // namespace polhode
