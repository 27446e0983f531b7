#pragma once

#include "physics/dynamics/model/energy.h"
#include "physics/dynamics/model/live_values.h"

namespace polhode {

/// What a medium of density rho does to a body that moves through it at u, with A the outline that
/// meets it:
///     drag = -rho Cd A |u| u / 2      torque = -rho Cm r^5 |w| w / 2
///     lift = rho Cl pi r^3 (w x u) / 2
class Passage {
public:
    Passage(const Subject& body, double density, const Vec3& flow)
        : body_(body), density_(density), flow_(flow), u_(body.now.velocity.linear - flow) {}

    Load drag() const {
        return {.wrench = {-resistance() * u_, -spinResistance() * body_.now.velocity.angular},
                .medium = flow_};
    }
    double dragRate() const {
        return 2 * std::max(resistance() / body_.model.mass,
                            spinResistance() / body_.model.rotor.smallestMoment());
    }

    Load lift() const { return {.wrench = {liftVector().cross(u_)}, .medium = flow_}; }
    double liftRate() const { return turningSafety * liftVector().norm() / body_.model.mass; }

    /// A force across the velocity turns it. Steps that are this much shorter than an oscillation's
    /// keep the energy to 1e-5 in a hundred turns.
    static constexpr double turningSafety = 6;

private:
    double resistance() const {
        return density_ * body_.model.drag.form *
               body_.model.silhouette.sweptVolumeRate(body_.now.place.directionToLocal(u_));
    }
    double spinResistance() const {
        return density_ * body_.model.drag.spin * body_.now.velocity.angular.norm();
    }
    Vec3 liftVector() const {
        return density_ * body_.model.drag.lift * body_.now.velocity.angular;
    }

    const Subject& body_;
    double density_;
    Vec3 flow_;
    Vec3 u_;
};

/// A field that the wind exerts. Its formulas read the bodies as they coast on from the tick's
/// start.
class WindLaw : public ForceLaw {
public:
    WindLaw(const Model& model, ForceKind arrowKind)
        : ForceLaw(Account::Air, arrowKind), density_(model.world.airDensity),
          steady_(model.world.wind), live_(LiveValues::of(model, Id::World, "wind")) {}

    double nextSwitch(const Subject& body) const override {
        return body.time + ask(body.others.tickStart, body.time, infinity,
                               [&](const Instant& now) { return live_->timeToJump(now); });
    }
    bool isSteady(double /*time*/) const override { return !live_; }
    const LiveValues* formulas() const override { return live_.get(); }

protected:
    Vec3 windAt(const Configuration::TickStart& run, double time) const {
        return steady_ + ask(run, time, Vec3(0, 0, 0),
                             [&](const Instant& now) { return live_->at(now).linear; });
    }
    Passage passageOf(const Subject& body) const {
        return {body, density_, windAt(body.others.tickStart, body.time)};
    }
    double gustRate(const Subject& body) const {
        return ask(body.others.tickStart, body.time, 0.0,
                   [&](const Instant& now) { return live_->pace(now); });
    }

private:
    template <class Result, class Question>
    Result ask(const Configuration::TickStart& run, double time, Result ifSteady,
               Question question) const {
        if (!live_) {
            return ifSteady;
        }
        const StateView view(*run.model, *run.state);
        return question(Instant{view, time, time - run.state->time()});
    }

    double density_;
    Vec3 steady_;
    std::shared_ptr<const LiveValues> live_;
};

} // namespace polhode
