#include "physics/dynamics/exact/rattle/kick.h"

#include "physics/dynamics/islands/readings.h"
#include "physics/dynamics/model/arrival.h"

#include <algorithm>

namespace polhode {
namespace {

/// An equilibrium whose forces are out by this (m/s) in each tick holds for hundreds of ticks.
constexpr double settlingTolerance = roundingOfRest / 1000;

/// In a crowd, most of a small change in a resting contact's impulse only undoes the error of the
/// last solve. If all of it were repeated in the next step, a wall would ring. So the warm start
/// goes only this share of the way, unless the solve began this many tolerances out.
constexpr double crowdFollowingShare = 0.5;
constexpr double realChangeMultiple = 1000;

std::optional<double> restingShareOf(const Island& island) {
    if (island.settling) {
        return 1;
    }
    return island.isCrowd() && island.solver.startingError() < realChangeMultiple * island.tolerance
               ? std::optional(crowdFollowingShare)
               : std::nullopt;
}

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

Footing footingOf(const Mover& top, const Island& island) {
    Footing footing;
    for (const Contact* contact : island.contacts) {
        for (const ContactPoint& point : contact->now().points()) {
            if (point.gap <= allowedOverlap && contact->a == &top) {
                noteFooting(contact->pieceA(), contact->pieceB(), point.normal, island.world(),
                            footing);
            } else if (point.gap <= allowedOverlap && contact->b == &top) {
                noteFooting(contact->pieceB(), contact->pieceA(), -point.normal, island.world(),
                            footing);
            }
        }
    }
    return footing;
}

/// A drift takes a steered body and a live motor at their mean speed, and the second kick leaves
/// them at the speed of the step's end.
void followFormulas(Island& island, Half half, double step) {
    const bool first = half == Half::First;
    for (Mover& mover : island.drivers()) {
        if (mover.state->isSteered) {
            const Steering steering = island.steeringOf(mover);
            const double from = island.elapsed();
            mover.atKickStart =
                first ? steering.velocityAt(from, from + step / 2) : mover.velocity();
            mover.velocity() = first ? steering.meanVelocity(from, from + step)
                                     : steering.velocityAt(from + step, from + step / 2);
            mover.mean = {(mover.atKickStart.linear + mover.velocity().linear) / 2,
                          (mover.atKickStart.angular + mover.velocity().angular) / 2};
        }
    }
    for (JointConstraint& joint :
         island.model->motorSpeeds.empty() ? std::span<JointConstraint>() : island.joints) {
        if (const LiveValues* speed = liveValuesOf(island.model->motorSpeeds, joint.index)) {
            const Instant middle{island, island.time + step / 2, first ? step / 2 : -step / 2};
            joint.motorSpeed =
                speed->at(first ? middle : middle.later(step / 2), middle).linear.x();
        }
    }
}

void findLoads(Island& island, Half half, double step) {
    const Configuration::Stillness still(island);
    for (const Mover& mover : island.movers) {
        if (mover.loads != nullptr) {
            Subject body = island.subject(mover);
            body.now.velocity = loadVelocity(mover, half);
            body.time += step / 2;
            body.lead = half == Half::First ? step / 2 : -step / 2;
            body.footing = mover.model->arcade ? footingOf(mover, island) : Footing{};
            mover.laws.findLoads(body, *mover.loads);
        }
    }
}

// The uniform fields' impulse is taken to come last in the first kick and first in the second.
// Their work is then exactly the change of potential energy, and every other impulse's is its mean
// velocity's.
void measureMeanVelocity(Mover& mover, const Vec3& acceleration, Half half, double step) {
    const Vec3 fall = mover.solver->inverseMass.cwiseProduct(mover.model->mass * acceleration) *
                      (half == Half::First ? -step / 2 : step / 2);
    mover.mean.linear = (mover.atKickStart.linear + mover.velocity().linear + fall) / 2;
    mover.mean.angular = (mover.atKickStart.angular + mover.velocity().angular) / 2;
}

/// Notes the load of a kick, and how fast any point that bears it has landed.
void noteLanding(Contact& contact, Half half, double step) {
    for (const NormalRow& row : contact.block.rows()) {
        contact.stepImpulse += row.impulse;
        if (row.impulse > 0 && half == Half::First) {
            contact.landedAt =
                std::max(contact.landedAt, landingSpeedOf(contact.now()[row.point].gap,
                                                          contact.startRate[row.point], step));
        } else if (row.impulse > 0 && !contact.held[row.point]) {
            contact.landedAt = std::max(contact.landedAt, 2 * fastestLanding);
        }
    }
}

void carryLoadedPoints(Contact& contact) {
    contact.followPressure();
    contact.held.reset();
    for (const NormalRow& row : contact.block.rows()) {
        const int later = row.impulse > 0 ? contact.successorOf(row.point) : -1;
        // One that came on fast was only slowed, and its impact is still to come.
        if (later >= 0 && contact.startRate[row.point] >= -contact.landingSpeed) {
            contact.held.set(later);
        }
    }
}

} // namespace

void beginKick(Island& island, Half half, double step, bool locatingImpacts) {
    island.beginSolve();
    followFormulas(island, half, step);
    findLoads(island, half, step);
    const Vec3& acceleration = island.model->laws.uniformAcceleration();
    for (Mover& mover : island.dynamicMovers()) {
        mover.atKickStart = mover.velocity();
        Spatial load{mover.model->mass * acceleration};
        if (mover.loads != nullptr) {
            load += mover.loads->total();
        }
        mover.solver->push(step / 2 * load.linear, step / 2 * load.angular);
    }
    for (JointConstraint& joint : island.joints) {
        joint.openKick(half, island.stepOf(step), locatingImpacts, island.solver.constraints);
    }
}

void joinKick(Island& island, Contact& contact, PointSet points, Half half, double step) {
    island.engage(contact, points, step);
    prepareKick(contact, half, island.stepOf(step), island.tolerance);
    contact.block.push(contact.block.normalWrench() + contact.block.frictionWrench());
}

void solveKick(Island& island) {
    for (bool again = !island.engaged.empty() || !island.joints.empty(); again;) {
        island.solve(island.settling ? settlingTolerance : island.tolerance);
        again = false;
        for (Contact* contact : withPrefetch(island.engaged)) {
            again = breakAway(*contact, island.tolerance) || again;
        }
    }
}

void finishKick(Island& island, Half half, double step, ConstraintWork& holding) {
    for (Mover& mover : island.movers) {
        if (mover.isDynamic()) {
            measureMeanVelocity(mover, island.model->laws.uniformAcceleration(), half, step);
        }
        if (mover.loads != nullptr) {
            const auto book = mover.isDynamic() ? &Loads::book : &Loads::bookOnDriven;
            (mover.loads->*book)({mover.mean.linear, mover.mean.angular}, step / 2, island.ledger);
        }
    }
    const WarmStartUpdate update{half, island.stepOf(step), std::max(step, island.longestStep / 2),
                                 restingShareOf(island)};
    for (Contact* contact :
         withPrefetch<ContactPart::Now | ContactPart::Block | ContactPart::Memory>(
             island.engaged)) {
        const ContactBlock& block = contact->block;
        const Vec6 twist = block.twist(contact->a->mean, contact->b->mean);
        const Vec6 normal = block.normalWrench();
        holding.done += normal.dot(twist);
        contact->slidingWork += block.sliding.impulse.dot(twist.head<3>());
        contact->rollingWork += block.rolling.impulse.dot(twist.segment<2>(3));
        contact->slid = contact->slid || !contact->resting;
        contact->rolled = contact->rolled || !block.rolling.isStuck();
        contact->resting = contact->resting || (block.sliding.isStuck() && block.load() > 0);
        island.ledger.book(Account::Drive,
                           kinematicWork(*contact, normal + block.frictionWrench()));
        noteLanding(*contact, half, step);
        const Spatial friction = block.toWorld(block.frictionWrench());
        contact->tally(friction.linear);
        storeWarmStart(*contact, update, friction);
        if (half == Half::First) {
            carryLoadedPoints(*contact);
        }
    }
    for (JointConstraint& joint : island.joints) {
        holding.done += joint.book(island.ledger);
        holding.maxLandingLoss += joint.closeKick(half, update.step);
    }
    for (Mover& driver : island.drivers()) {
        driver.mean = driver.velocity(); // an impact that follows is booked at this velocity
    }
}

void bookStep(Island& island, ConstraintWork holding) {
    for (Contact* contact : withPrefetch(island.contacts)) {
        const double sliding = std::exchange(contact->slidingWork, 0);
        const double rolling = std::exchange(contact->rollingWork, 0);
        const bool slid = std::exchange(contact->slid, false);
        const bool rolled = std::exchange(contact->rolled, false);
        const double rubbed = std::min((slid ? sliding : 0) + (rolled ? rolling : 0), 0.0);
        island.ledger.book(Account::Friction, rubbed);
        holding.done += sliding + rolling - rubbed;
        // A landing replaces an infinite series of small bounces, which loses all the energy unless
        // restitution is 1.
        const double landing =
            std::exchange(contact->landedAt, 0) * std::exchange(contact->stepImpulse, 0);
        holding.maxLandingLoss += contact->material.restitution < 1 ? landing : 0;
    }
    island.ledger.book(Account::Impact, std::clamp(holding.done, -holding.maxLandingLoss, 0.0));
}

} // namespace polhode
