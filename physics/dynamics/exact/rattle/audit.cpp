#include "physics/dynamics/exact/rattle/audit.h"

#include "physics/dynamics/model/energy.h"

#include <ranges>

namespace polhode {
namespace {

// Limits on the residual and on the losses, as multiples of the island's energy scale.
// Both are far above those of a normal tick.
constexpr double jammedResidual = 0.02;
constexpr double jammedLoss = 1e4;
/// The energy scale includes that of this speed (m/s), so it is not zero at rest with no gravity.
constexpr double leastScaleSpeed = 0.1;

/// Contacts first yield by this share of their mobility. That is the lighter body's, so it is also
/// kept within a share of the heaviest's, which would otherwise sink through it.
constexpr double firstJamCompliance = 1e-3;
constexpr double heaviestJamShare = 0.03;
constexpr double jamComplianceGrowth = 32;

} // namespace

IslandEnergy energyOf(const Island& island) {
    const Configuration::Stillness still(island);
    IslandEnergy energy;
    for (const Mover& mover : island.dynamicMovers()) {
        energy.kinetic += kineticEnergy(*mover.model, mover.velocity());
        energy.potential += fieldEnergy(island.model->laws, island.subject(mover));
    }
    for (const ForceLaw* law : island.couplings) {
        if (isStored(law->account)) {
            energy.coupling += law->potential(
                island.subject(island.movers[island.slots[law->bodies().front() + 1]]));
        }
    }
    return energy;
}

bool hasJammed(const Island& island, const IslandEnergy& atStart) {
    if (island.shouldGiveUp() || island.contacts.empty() || island.tangled) {
        return island.shouldGiveUp();
    }
    const double gravity = island.model->laws.uniformAcceleration().norm();
    double scale = atStart.kinetic + std::abs(atStart.coupling);
    double fastestDriver = 0;
    for (const Mover& mover : island.movers) {
        if (mover.motion == Motion::Kinematic) {
            fastestDriver = std::max(fastestDriver, mover.speed());
        }
    }
    double ofDrivers = 0; // the scale of the energy that kinematic bodies can give
    for (const Mover& mover : island.dynamicMovers()) {
        scale += mover.model->mass * (gravity * mover.model->radius + square(leastScaleSpeed));
        ofDrivers += mover.model->mass * square(fastestDriver);
    }
    const Ledger& books = island.ledger;
    const double residual =
        energyOf(island).total() - atStart.total() + books.lost() - books.work();
    const bool sound = residual <= jammedResidual * (scale + std::abs(books.work())) &&
                       books.impact() + books.friction() <= jammedLoss * (scale + ofDrivers);
    return !sound; // a NaN counts as a jam too
}

double nextJamCompliance(const Island& island) {
    if (island.jamCompliance > 0) {
        return std::min(jamComplianceGrowth * island.jamCompliance, greatestJamCompliance);
    }
    const auto [lightest, heaviest] =
        std::ranges::minmax(island.dynamicMovers() | std::views::transform([](const Mover& mover) {
                                return mover.model->mass;
                            }));
    return std::min(firstJamCompliance, heaviestJamShare * lightest / heaviest);
}

} // namespace polhode
