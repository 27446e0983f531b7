#include "physics/dynamics/exact/audit.h"

#include "physics/dynamics/body_motion.h"

namespace polhode {
namespace {

// As multiples of the energy at stake. Both are far above what a sound tick leaves.
constexpr double jammedResidual = 0.02;
constexpr double jammedLoss = 1e4;
/// Even at rest and with no gravity, the energy of this speed (m/s) counts as at stake.
constexpr double stakedSpeed = 0.1;

} // namespace

IslandEnergy energyOf(const Island& island) {
    IslandEnergy energy;
    for (const Mover& mover : island.dynamicMovers()) {
        energy.kinetic += kineticEnergy(*mover.model, mover.velocity());
        energy.potential += potentialEnergy(*mover.model, island.world(), mover.center());
    }
    for (const Link& link : island.links) {
        energy.elastic += elasticEnergy(*link.model, link.state.coordinate);
    }
    return energy;
}

bool hasJammed(const Island& island, const IslandEnergy& atStart) {
    if (island.contacts.empty()) {
        return false;
    }
    const double gravity = island.world().gravity.norm();
    double stake = atStart.kinetic + atStart.elastic;
    double fastestDriver = 0;
    for (const Mover& mover : island.movers) {
        if (mover.motion == Motion::Kinematic) {
            fastestDriver =
                std::max(fastestDriver, mover.velocity().linear.norm() + mover.sweepSpeed);
        }
    }
    double blow = 0;
    for (const Mover& mover : island.dynamicMovers()) {
        stake += mover.model->mass * (gravity * mover.model->radius + square(stakedSpeed));
        blow += mover.model->mass * square(fastestDriver);
    }
    const Ledger& books = island.ledger;
    const double residual =
        energyOf(island).total() - atStart.total() + books.lost() - books.work();
    const bool sound = residual <= jammedResidual * (stake + std::abs(books.work())) &&
                       books.impact + books.friction <= jammedLoss * (stake + blow);
    return !sound; // and so for NaN
}

} // namespace polhode
