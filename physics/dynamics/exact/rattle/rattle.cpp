// RATTLE (Andersen 1983): half a kick, with impulses chosen so that the drift ends on the
// constraints; the drift; and half a kick that makes the velocities obey them. It is symmetric in
// time, so energy does not drift.
#include "physics/dynamics/exact/rattle/rattle.h"

#include "physics/dynamics/exact/rattle/kick.h"
#include "physics/dynamics/exact/rattle/separation.h"
#include "physics/dynamics/exact/rattle/step_limits.h"
#include "physics/dynamics/model/arrival.h"

#include <algorithm>

namespace polhode {
namespace {

/// Biases have settled when they change by less than this acceleration (m/s^2) times the step.
constexpr double biasTolerance = 0.01;
constexpr int maxBiasPasses = 8;

/// This many bodies "jostle" just after an impact among them. They are then solved to this share of
/// their rms speed, but never less closely than their biases are known.
constexpr std::size_t fewestJostling = 3;
constexpr double jostlingPrecision = 1e-4;

/// A step is cut short at a predicted impact. After this many cuts in a row with no impact, the
/// manifold is flickering, so the next step treats every contact as speculative and inelastic.
constexpr int mostFruitlessCuts = 64;

/// What is left of a tick counts as nothing under this share of it.
constexpr double roundingShare = 1e-9;

void drift(Island& island, double step) {
    const World& world = island.world();
    for (Mover& mover : island.movers) {
        if (mover.motion == Motion::Static) {
            continue;
        }
        const Velocity& velocity = mover.velocity();
        mover.end.orientation =
            rotateFreely(*mover.model, world, mover.motion, mover.now.orientation, velocity, step);
        mover.end.place = {mover.end.orientation.toRotationMatrix(),
                           mover.center() + step * velocity.linear};
        mover.endVelocity = velocity;
        if (mover.solver->isotropic) {
            mover.endVelocity.angular = mover.endInverseInertia(0, 0) * velocity.momentum;
        } else if (mover.isDynamic()) {
            mover.endInverseInertia =
                inverseInertiaOf(*mover.model, world, mover.motion, mover.end.place.rotation);
            mover.endVelocity.angular = mover.endInverseInertia * velocity.momentum;
        }
        mover.measureSweep();
    }
}

/// Finds the geometry that the drift leads to. Returns when the first gap closes that it takes too
/// deep, or `step`.
double findEnds(Island& island, double step) {
    const double stillShare = island.stillShare();
    double arrival = step;
    for (Contact* contact :
         withPrefetch<ContactPart::Now | ContactPart::End | ContactPart::Memory>(island.contacts)) {
        contact->findEnd(step, island.longestStep, stillShare, island.region);
        arrival = std::min(arrival, timeOfImpact(*contact, step));
    }
    for (JointConstraint& joint : island.joints) {
        joint.measureEnd();
        arrival = std::min(arrival, joint.arrival(step));
    }
    return arrival;
}

/// The first kick and the drift. If the step proves too long, it gives a shorter one to try.
std::optional<double> tryStep(Island& island, DistantContacts& distant, double step,
                              bool locatingImpacts) {
    const Step timing = island.stepOf(step);
    beginKick(island, Half::First, step, locatingImpacts);
    for (Contact* contact :
         withPrefetch<ContactPart::Now | ContactPart::Block | ContactPart::Memory>(
             island.contacts)) {
        contact->held =
            pointsToHold(*contact, timing, island.impactSlack(*contact), locatingImpacts);
        if (contact->held.any()) {
            joinKick(island, *contact, contact->held, Half::First, step);
        }
    }
    for (int pass = 1;; ++pass) {
        solveKick(island);
        if (const auto gentler = locatingImpacts ? gentlerStep(island, step) : std::nullopt) {
            return gentler;
        }
        drift(island, step);
        if (const double safe = distant.empty() ? step : distant.safeStep(island); safe < step) {
            return safe / 2;
        }
        if (const double arrival = findEnds(island, step);
            locatingImpacts && arrival < step && arrival > sameMoment) {
            return arrival;
        }
        double change = 0;
        for (Contact* contact : withPrefetch(island.engaged)) {
            change = std::max(change, correctBiases(*contact, timing));
        }
        for (JointConstraint& joint : island.joints) {
            change = std::max(change, joint.correctBiases(timing));
        }
        const double settled =
            std::max(biasTolerance * island.fineness() * timing.span(), island.tolerance);
        if (change <= settled || pass == maxBiasPasses || island.shouldGiveUp()) {
            return std::nullopt;
        }
    }
}

void moveToEnd(Island& island, double step) {
    for (Mover& mover : island.movers) {
        if (mover.motion != Motion::Static) {
            mover.travel += step * mover.travelRate();
            mover.now = mover.end;
            mover.velocity() = mover.endVelocity;
            mover.solver->inverseInertia = mover.endInverseInertia;
        }
    }
    for (Contact* contact : withPrefetch(island.contacts)) {
        contact->advance();
    }
    for (JointConstraint& joint : island.joints) {
        joint.advance();
    }
}

void beginSecondKick(Island& island, double step) {
    beginKick(island, Half::Second, step, true);
    for (Contact* contact :
         withPrefetch<ContactPart::Now | ContactPart::Block | ContactPart::Memory>(
             island.contacts)) {
        const PointSet closed = pointsStillClosed(*contact);
        if (closed.any()) {
            joinKick(island, *contact, closed, Half::Second, step);
        } else {
            contact->slip = 0;
            contact->memory.solved = false;
            contact->memory.normalForce.setZero();
            contact->memory.friction[1] = {};
            for (PointMemory& point : contact->memory.points) {
                point.force[1] = 0;
            }
        }
    }
    for (Contact* contact : withPrefetch(island.engaged)) {
        aimFrictionAtEnd(contact->block);
    }
}

/// `left` is what will be left of the tick.
void completeStep(Island& island, double step, double left) {
    ConstraintWork holding;
    finishKick(island, Half::First, step, holding);
    moveToEnd(island, step);

    beginSecondKick(island, step);
    solveKick(island);
    finishKick(island, Half::Second, step, holding);
    bookStep(island, holding);
    if (left < longestSliver) {
        for (Contact* contact : withPrefetch(island.engaged)) {
            readForces(*contact, island.stepOf(step));
        }
    }

    for (Mover& mover : island.dynamicMovers()) {
        if (!island.stepOf(step).isSliver()) {
            mover.acceleration = (mover.velocity().linear - mover.atKickStart.linear) * (2 / step);
        }
    }
    separate(island, step);
}

void measureStart(Island& island) {
    for (Mover& mover : island.dynamicMovers()) {
        mover.atStepStart = mover.velocity();
    }
    for (JointConstraint& joint : island.joints) {
        joint.measureStart();
    }
}

double toleranceFor(Island& island) {
    if (island.tangled) {
        return loosestTolerance;
    }
    const auto rmsSpeed = [&] {
        return std::sqrt(
            island.meanByMass([](const Mover& mover) { return square(mover.speed()); }));
    };
    double tolerance = 0;
    if (island.isCrowd()) {
        island.recentRmsSpeed = std::max(island.recentRmsSpeed, rmsSpeed());
        tolerance = std::min(crowdPrecision * island.recentRmsSpeed, loosestTolerance);
    } else {
        island.recentRmsSpeed = 0;
        if (island.dynamicCount >= fewestJostling && island.wasJustStruck()) {
            tolerance = std::min(jostlingPrecision * rmsSpeed(), biasTolerance * tickLength);
        }
    }
    return island.fineness() * std::max(tolerance, solveTolerance);
}

/// Takes one step of at most what is `left` of the tick, which ends early if something happens.
/// Returns its length, and whether it was cut short.
std::pair<double, bool> takeStep(Island& island, DistantContacts& distant, double duration,
                                 double left, bool locatingImpacts) {
    measureStart(island);
    double even = 0;
    const auto chooseStep = [&] {
        const double accurate = accurateStep(island);
        island.sliver = std::min(longestSliver, accurate / 2);
        island.longestStep = std::min(accurate, duration);
        even = std::min(left, left / std::ceil(left / island.longestStep - roundingShare));
        return std::min(even, timeToNextEvent(island, locatingImpacts));
    };
    double step = chooseStep();
    // The first step of a tick sets up every contact.
    if (left < duration && distant.review(island, step)) {
        step = std::min(step, chooseStep());
    }
    while (const auto shorter = tryStep(island, distant, step, locatingImpacts)) {
        for (Mover& mover : island.dynamicMovers()) {
            mover.velocity() = mover.atStepStart;
        }
        step = *shorter;
    }
    completeStep(island, step, left - step);
    island.time += step;
    return {step, step < even};
}

} // namespace

void Rattle::advance(Island& island, double duration) {
    distant_.clear(island);
    int fruitlessCuts = 0;
    for (double left = duration; left > roundingShare * duration && !island.shouldGiveUp();) {
        if (left < duration) {
            std::ranges::for_each(island.dynamicMovers(), &Mover::measureSweep);
        }
        island.tolerance = toleranceFor(island);
        fruitlessCuts = cascade_.resolve(island, left) ? 0 : fruitlessCuts;
        const auto [step, cut] = takeStep(island, distant_, duration, left,
                                          fruitlessCuts < mostFruitlessCuts && !island.tangled);
        fruitlessCuts = cut ? fruitlessCuts + 1 : 0;
        left -= step;
    }
    for (Contact* contact : withPrefetch(island.contacts)) {
        contact->handOnManifold();
    }
    distant_.restore(island);
}

} // namespace polhode
