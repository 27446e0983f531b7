#include "physics/dynamics/exact/kick.h"

#include "physics/dynamics/exact/arcade.h"
#include "physics/dynamics/exact/tolerances.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// Drag in the second kick needs the velocity at the end, which is extrapolated.
Spatial loadVelocity(const Mover& mover, Half half) {
    const Velocity& now = mover.velocity();
    if (half == Half::First) {
        return {now.linear, now.angular};
    }
    const Velocity& start = mover.atStepStart;
    return {2 * now.linear - start.linear,
            now.angular + mover.solver->inverseInertia * (now.momentum - start.momentum)};
}

// Gravity's impulse is taken to come last in the first kick and first in the second. Its work is
// then exactly the change of potential energy, and every other impulse's is its mean velocity's.
void measureMeanVelocity(Mover& mover, const World& world, Half half, double step) {
    const Vec3 fall = mover.solver->inverseMass.cwiseProduct(mover.model->mass * world.gravity) *
                      (half == Half::First ? -step / 2 : step / 2);
    mover.mean.linear = (mover.atKickStart.linear + mover.velocity().linear + fall) / 2;
    mover.mean.angular = (mover.atKickStart.angular + mover.velocity().angular) / 2;
}

} // namespace

void beginKick(Island& island, Half half, double step, bool locatingImpacts) {
    const World& world = island.world();
    for (Mover& mover : island.dynamicMovers()) {
        mover.atKickStart = mover.velocity();
        const Vec3 weight = mover.model->mass * world.gravity;
        if (mover.isLoaded()) {
            mover.loads = loadsOn(*mover.model, world, mover.now.place.rotation,
                                  loadVelocity(mover, half), island.time + step / 2);
        }
        if (mover.model->arcade) {
            mover.loads.drive += arcadeLoad(mover, loadVelocity(mover, half), island);
        }
        if (mover.press != nullptr) {
            mover.loads.pressing = mover.press->normal;
            mover.loads.rubbing = mover.press->friction;
        }
        if (mover.hand != nullptr) {
            mover.loads.hand = handLoad(*mover.hand, *mover.model, world, mover.now.place,
                                        loadVelocity(mover, half));
        }
        mover.solver->push(step / 2 * (weight + mover.loads.force()),
                           step / 2 * mover.loads.torque());
    }
    for (Contact* contact : island.engaged) {
        prepareKick(*contact, half, step);
        contact->block.push(contact->block.normalWrench() + contact->block.frictionWrench());
    }
    for (Link& link : island.links) {
        link.openKick(half, step, locatingImpacts, island.solver.constraints);
    }
}

void solveKick(Island& island) {
    for (bool again = !island.engaged.empty() || !island.links.empty(); again;) {
        island.solver.solve(solveTolerance * island.fineness());
        again = false;
        for (Contact* contact : island.engaged) {
            again = breakAway(*contact) || again;
        }
    }
}

double finishKick(Island& island, Half half, double step) {
    for (Mover& mover : island.dynamicMovers()) {
        measureMeanVelocity(mover, island.world(), half, step);
        if (mover.isLoaded()) {
            bookLoads(mover.loads, island.world(), {mover.mean.linear, mover.mean.angular},
                      step / 2, island.ledger);
        }
    }
    double normalWork = 0;
    for (Contact* contact : island.engaged) {
        const ContactBlock& block = contact->block;
        const Vec6 twist = block.twist(contact->a->mean, contact->b->mean);
        const Vec6 normal = block.normalWrench();
        normalWork += normal.dot(twist);
        contact->slidingWork += block.sliding.impulse.dot(twist.head<3>());
        contact->rollingWork += block.rolling.impulse.dot(twist.segment<2>(3));
        contact->slid = contact->slid || !contact->resting;
        contact->rolled = contact->rolled || !block.rolling.isStuck();
        contact->resting = contact->resting || (block.sliding.isStuck() && block.load() > 0);
        island.ledger.drive += kinematicWork(*contact, normal + block.frictionWrench());
        contact->tally();
        remember(*contact, half, step);
    }
    for (const Link& link : island.links) {
        normalWork += link.book(island.ledger);
    }
    return normalWork;
}

void bookStep(Island& island, double idealWork, bool landed) {
    for (Contact* contact : island.contacts) {
        const double sliding = std::exchange(contact->slidingWork, 0);
        const double rolling = std::exchange(contact->rollingWork, 0);
        const bool slid = std::exchange(contact->slid, false);
        const bool rolled = std::exchange(contact->rolled, false);
        island.ledger.friction -= (slid ? sliding : 0) + (rolled ? rolling : 0);
        idealWork += (slid ? 0 : sliding) + (rolled ? 0 : rolling);
    }
    if (landed) {
        island.ledger.impact -= std::min(idealWork, 0.0);
    }
}

} // namespace polhode
