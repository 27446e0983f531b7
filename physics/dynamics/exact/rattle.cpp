// RATTLE (Andersen 1983): half a kick, with impulses chosen so that the drift ends on the
// constraints; the drift; and half a kick that makes the velocities obey them. It is symmetric in
// time, so energy does not drift.
#include "physics/dynamics/exact/rattle.h"

#include "physics/dynamics/exact/arrival.h"
#include "physics/dynamics/exact/impacts.h"
#include "physics/dynamics/exact/kick.h"
#include "physics/dynamics/exact/separation.h"
#include "physics/dynamics/exact/step_limits.h"
#include "physics/geometry/contact/collide.h"

#include <algorithm>

namespace polhode {
namespace {

/// Biases have settled when they change by less than this acceleration (m/s^2) times the step.
constexpr double biasTolerance = 0.01;
constexpr int maxBiasPasses = 8;

/// After this many located impacts in one tick the island is chattering, and for the rest of the
/// tick every contact lands.
constexpr int maxEventsInTick = 400;

void drift(Island& island, double step) {
    const World& world = island.world();
    for (Mover& mover : island.movers) {
        if (mover.motion == Motion::Static) {
            continue;
        }
        const Velocity& velocity = mover.velocity();
        mover.end.orientation =
            coast(*mover.model, world, mover.motion, mover.now.orientation, velocity, step);
        mover.end.place = {mover.end.orientation.toRotationMatrix(),
                           mover.center() + step * velocity.linear};
        mover.endVelocity = velocity;
        if (mover.isDynamic()) {
            mover.endInverseInertia =
                inverseInertiaOf(*mover.model, world, mover.motion, mover.end.place.rotation);
            mover.endVelocity.angular = mover.endInverseInertia * velocity.momentum;
        }
        mover.measureSweep();
    }
}

void collideAtEnd(Island& island, double step) {
    constexpr std::int64_t collisionCost = 1000;
    for (Contact* contact : island.contacts) {
        const double margin = contact->margin(step);
        const double clearance = contact->now().clearance - margin;
        if (clearance > margin) {
            contact->end().clear();
            contact->end().clearance = clearance;
        } else {
            collide(contact->pieceA->collider, contact->a->end.place, contact->pieceB->collider,
                    contact->b->end.place, margin, contact->end());
            island.solver.work += collisionCost;
        }
    }
}

/// The first kick and the drift. If the step proves too long, it gives a shorter one to try.
std::optional<double> tryStep(Island& island, double step, bool locatingImpacts) {
    island.beginSolve();
    for (Contact* contact : island.contacts) {
        contact->held = pointsToHold(*contact, step, locatingImpacts);
        if (contact->held.any()) {
            island.engage(*contact, contact->held);
        }
    }
    beginKick(island, Half::First, step, locatingImpacts);
    for (int pass = 1;; ++pass) {
        solveKick(island);
        if (const auto gentler = locatingImpacts ? gentlerStep(island, step) : std::nullopt) {
            return gentler;
        }
        drift(island, step);
        collideAtEnd(island, step);
        for (Link& link : island.links) {
            link.measureEnd();
        }
        if (const auto arrival = locatingImpacts ? firstArrival(island, step) : std::nullopt) {
            return arrival;
        }
        double change = 0;
        for (Contact* contact : island.engaged) {
            change = std::max(change, correctBiases(*contact, step));
        }
        for (Link& link : island.links) {
            change = std::max(change, link.correctBiases(step));
        }
        const double settled =
            biasTolerance * island.fineness() * std::max(step, shortestCorrection);
        if (change <= settled || pass == maxBiasPasses) {
            return std::nullopt;
        }
    }
}

/// Leaves in each contact's `held` the points of its end manifold that bore load in the first kick.
/// Returns whether one of them landed.
bool carryLoadedPoints(Island& island) {
    bool landed = false;
    for (Contact* contact : island.engaged) {
        contact->followPressure();
        contact->held.reset();
        for (const NormalRow& row : contact->block.rows()) {
            const ContactPoint& point = contact->now()[row.point];
            if (row.impulse > 0) {
                landed = landed || !isResting(point.gap, contact->startRate[row.point]);
                if (const int later = contact->end().match(point); later >= 0) {
                    contact->held.set(later);
                }
            }
        }
    }
    return landed;
}

void moveToEnd(Island& island, double step) {
    for (Mover& mover : island.movers) {
        if (mover.motion != Motion::Static) {
            mover.travel += step * (mover.velocity().linear.norm() + mover.sweepSpeed);
            mover.now = mover.end;
            mover.velocity() = mover.endVelocity;
            mover.solver->inverseInertia = mover.endInverseInertia;
        }
    }
    for (Contact* contact : island.contacts) {
        contact->advance();
    }
    for (Link& link : island.links) {
        link.advance();
    }
}

void engageClosedPoints(Island& island) {
    island.beginSolve();
    for (Contact* contact : island.contacts) {
        PointSet closed;
        for (int i = 0; i < contact->now().size(); ++i) {
            const ContactPoint& point = contact->now()[i];
            closed[i] = staysClosed(point.gap, contact->rateAt(point), contact->held[i]);
        }
        if (closed.any()) {
            island.engage(*contact, closed);
        }
    }
}

bool landedInSecondKick(const Island& island) {
    return std::ranges::any_of(island.engaged, [](const Contact* contact) {
        return std::ranges::any_of(contact->block.rows(), [&](const NormalRow& row) {
            return row.impulse > 0 && !contact->held[row.point];
        });
    });
}

bool closeLinks(Island& island, Half half, double step) {
    bool landed = false;
    for (Link& link : island.links) {
        landed = link.closeKick(half, step) || landed;
    }
    return landed;
}

void completeStep(Island& island, double step) {
    double idealWork = finishKick(island, Half::First, step);
    bool landed = carryLoadedPoints(island);
    landed = closeLinks(island, Half::First, step) || landed;
    moveToEnd(island, step);

    engageClosedPoints(island);
    beginKick(island, Half::Second, step, true);
    solveKick(island);
    idealWork += finishKick(island, Half::Second, step);
    landed = closeLinks(island, Half::Second, step) || landed || landedInSecondKick(island);
    bookStep(island, idealWork, landed);

    for (Mover& mover : island.dynamicMovers()) {
        if (step >= shortestCorrection) {
            mover.acceleration = (mover.velocity().linear - mover.atKickStart.linear) * (2 / step);
        }
    }
    separate(island, step);
}

void measureStart(Island& island) {
    for (Mover& mover : island.dynamicMovers()) {
        mover.atStepStart = mover.velocity();
        mover.measureSweep();
    }
    for (Link& link : island.links) {
        link.measureStart();
    }
    for (Contact* contact : island.contacts) {
        contact->resting = false;
        contact->startSpeed = contact->speedBound();
        for (int i = 0; i < contact->now().size(); ++i) {
            contact->startRate[i] = contact->rateAt(contact->now()[i]);
        }
    }
}

} // namespace

std::int64_t overheadOfStep(const Island& island) {
    constexpr std::int64_t moverCost = 1000;
    constexpr std::int64_t contactCost = 1500;
    constexpr std::int64_t linkCost = 4000;
    return moverCost * std::ssize(island.dynamicMovers()) +
           contactCost * std::ssize(island.contacts) + linkCost * std::ssize(island.links);
}

void advanceExactly(Island& island, double duration) {
    constexpr double roundingShare = 1e-9;
    int events = 0;
    for (double left = duration; left > roundingShare * duration && !island.isOverBudget();) {
        resolveImpacts(island);
        island.solver.work += overheadOfStep(island);
        measureStart(island);
        const double even = left / std::ceil(left / accurateStep(island) - roundingShare);
        double step = std::min({left, even, timeToNextEvent(island, events < maxEventsInTick)});
        events += step < even ? 1 : 0;
        while (const auto shorter = tryStep(island, step, events < maxEventsInTick)) {
            for (Mover& mover : island.dynamicMovers()) {
                mover.velocity() = mover.atStepStart;
            }
            if (island.isOverBudget()) {
                return;
            }
            step = *shorter;
            ++events;
        }
        completeStep(island, step);
        island.time += step;
        left -= step;
    }
    for (Contact* contact : island.engaged) {
        contact->slip = contact->block.twist().head<2>().norm();
    }
}

} // namespace polhode
