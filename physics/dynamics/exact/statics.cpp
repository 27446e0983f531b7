#include "physics/dynamics/exact/statics.h"

#include "physics/dynamics/exact/rattle/kick.h"
#include "physics/dynamics/exact/rattle/step_limits.h"

#include <algorithm>

namespace polhode {

namespace {

/// Whether a look at the loads in each tick will see any change in them.
bool hasSlowLoads(const Island& island, double duration) {
    if (!island.isSmoothFor(duration)) {
        return false;
    }
    const Configuration::Stillness still(island);
    return std::ranges::all_of(island.movers, [&](const Mover& mover) {
        return std::ranges::all_of(mover.laws.list(), [&](const ForceLaw* law) {
            return law->isSteady(island.time) ||
                   law->fastestRate(island.subject(mover)) * duration <=
                       oscillationPhase * island.fineness();
        });
    });
}

/// Whether there is no overlap to push out, and no joint to ease together.
bool isInPlace(const Island& island) {
    return std::ranges::none_of(island.contacts,
                                [](const Contact* contact) { return contact->overlaps(); }) &&
           std::ranges::none_of(island.joints, &JointConstraint::isApart);
}

bool isSolved(const Row* row) {
    const double mobility = row->mobility() + row->compliance;
    return mobility <= 0 || std::abs(row->correction(mobility)) * mobility <= roundingOfRest;
}

} // namespace

bool holdInEquilibrium(Island& island, double duration) {
    // Nothing holds a free body, so any speed that it has is real.
    const double rest = island.contacts.empty() && island.joints.empty() ? 0 : roundingOfRest;
    if (!island.isSlowerThan(rest) || !hasSlowLoads(island, duration) || !isInPlace(island)) {
        return false;
    }
    // With no drift between them, the two half kicks are one.
    beginKick(island, Half::Second, 2 * duration, true);
    for (Contact* contact : withPrefetch<ContactPart::Now | ContactPart::Memory>(island.contacts)) {
        contact->pushAsRemembered(duration);
    }
    if (!island.isSlowerThan(rest) ||
        !std::ranges::all_of(island.solver.constraints.rows, isSolved)) {
        for (Mover& mover : island.dynamicMovers()) {
            mover.velocity() = mover.atKickStart;
        }
        std::ranges::for_each(island.contacts, &Contact::clearTally);
        return false;
    }
    for (Mover& mover : island.dynamicMovers()) {
        mover.acceleration.setZero();
    }
    for (Contact* contact : island.contacts) {
        contact->keepPoints(island.stillShare());
        if (contact->a->state->activity.integrator != Integrator::Statics) {
            contact->memory.persistentManifold = nullptr; // the next is found just where it rests
        }
    }
    for (JointConstraint& joint : island.joints) {
        joint.closeKick(Half::Second, island.stepOf(2 * duration));
    }
    return true;
}

} // namespace polhode
