#include "physics/dynamics/exact/rattle/separation.h"

#include "physics/dynamics/exact/rattle/audit.h"
#include "physics/dynamics/model/arrival.h"
#include "physics/dynamics/model/energy.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// One correction stays within this share of a body's thickness, where it is still linear.
constexpr double maxCorrectionShare = 0.1;

constexpr double separationTolerance = 1e-8;
constexpr int separationSweeps = 20;

/// Sweeps only shake a light body that lies under a far heavier one. An overlap beyond this (m)
/// shows that they are losing ground, and it is then solved for in full.
constexpr double stubbornOverlap = 10 * allowedOverlap;

double wantedPush(const Contact& contact, double gap, double step) {
    const double depth = -gap - allowedOverlap / 2;
    if (depth <= 0) {
        return -std::max(gap, 0.0);
    }
    return contact.memory.startedInside
               ? easedDistance(depth, step)
               : std::min(depth, maxCorrectionShare * contact.pieceA().collider.halfThickness);
}

/// The velocity solver, run from rest, gives the smallest mass-weighted displacements.
void displace(Island& island, double step, bool easing) {
    const bool isStubborn = !easing && island.jamCompliance == 0 &&
                            std::ranges::any_of(island.contacts, [](const Contact* contact) {
                                return contact->overlaps(stubbornOverlap);
                            });
    // The gaps may contradict each other, so a full solve needs them to yield.
    const double compliance = isStubborn ? nextJamCompliance(island) : 0;
    for (Mover& mover : island.movers) {
        mover.atKickStart = std::exchange(mover.velocity(), {});
    }
    island.beginSolve();
    for (Contact* contact : island.contacts) {
        if (!contact->now().empty()) {
            island.engage(*contact, PointSet().set());
            for (NormalRow& row : contact->block.rows()) {
                row.bias = -wantedPush(*contact, contact->now()[row.point].gap, step);
                row.compliance += compliance * row.mobility;
            }
        }
    }
    for (JointConstraint& joint : island.joints) {
        joint.openSeparation(step, island.solver.constraints);
    }
    if (isStubborn) {
        island.solver.solve(allowedOverlap);
    } else {
        island.solver.relax(separationTolerance, separationSweeps);
    }
    for (Mover& mover : island.movers) {
        const Velocity shift = std::exchange(mover.velocity(), mover.atKickStart);
        if (mover.isDynamic()) {
            if (easing) {
                island.ledger.book(Account::Hand,
                                   workToShift(island.model->laws, island.subject(mover),
                                               {shift.linear, shift.angular}));
            }
            mover.now.orientation = turned(mover.now.orientation, shift.angular);
            mover.now.place = {mover.now.orientation.toRotationMatrix(),
                               mover.center() + shift.linear};
            mover.solver->inverseInertia = inverseInertiaOf(*mover.model, island.world(),
                                                            mover.motion, mover.now.place.rotation);
            mover.velocity().angular = mover.solver->inverseInertia * mover.velocity().momentum;
            mover.travel += shift.linear.norm() + shift.angular.norm() * mover.model->radius;
        }
    }
    for (JointConstraint& joint : island.joints) {
        joint.measureNow();
    }
}

} // namespace

void separate(Island& island, double step) {
    bool overlapping = false;
    bool easing = false;
    for (Contact* contact : island.contacts) {
        const bool deep = contact->overlaps();
        contact->memory.startedInside = (contact->memory.startedInside || island.tangled) && deep;
        overlapping = overlapping || deep;
        easing = easing || contact->memory.startedInside;
    }
    for (JointConstraint& joint : island.joints) {
        const bool apart = joint.isApart();
        joint.state.easing = joint.state.easing && apart;
        overlapping = overlapping || apart;
        easing = easing || joint.state.easing;
    }
    if (!overlapping) {
        return;
    }
    displace(island, step, easing);
    for (Contact* contact : island.contacts) {
        contact->findNow(contact->margin(step), island.region);
    }
}

} // namespace polhode
