// Poisson's rule: compress until the points stop closing, then give back e times that impulse.
// Friction acts in both phases. Rolling resistance does not: it is the same loss in the material
// that restitution already stands for.
#include "physics/dynamics/exact/impacts.h"

#include "physics/dynamics/exact/recoil.h"
#include "physics/dynamics/exact/tolerances.h"

#include <algorithm>

namespace polhode {
namespace {

/// Impacts whose speeds agree to this share are simultaneous, so symmetry is kept.
constexpr double simultaneousShare = 1e-6;

/// A rebound that returns more than this multiple of the compression's energy is weakened.
constexpr double energyGuard = 1 + 1e-9;
constexpr int maxWeakenings = 24;
constexpr double weakening = 0.9;

double closingSpeed(const Contact& contact) {
    double fastest = -infinity;
    for (const ContactPoint& point : contact.now().points()) {
        if (point.gap <= closedGap) {
            fastest = std::max(fastest, -contact.rateAt(point));
        }
    }
    return fastest > -infinity && isBetweenLayers(contact)
               ? std::max(fastest, bladeClosingSpeed(contact))
               : fastest;
}

void markStart(Island& island) {
    for (Mover& mover : island.movers) {
        mover.atKickStart = mover.velocity();
    }
}

/// What the impulses now in the blocks have done since `markStart`.
Ledger phaseWork(Island& island) {
    Ledger work;
    for (Mover& mover : island.dynamicMovers()) {
        mover.mean.linear = (mover.atKickStart.linear + mover.velocity().linear) / 2;
        mover.mean.angular = (mover.atKickStart.angular + mover.velocity().angular) / 2;
    }
    for (const Link& link : island.links) {
        const double ideal = link.book(work);
        work.impact -= ideal;
    }
    for (const Contact* contact : island.engaged) {
        const ContactBlock& block = contact->block;
        const Vec6 mean = block.twist(contact->a->mean, contact->b->mean);
        const Vec6 normal = block.normalWrench();
        const Vec6 friction = block.frictionWrench();
        work.impact -= normal.dot(mean);
        work.friction -= friction.dot(mean);
        work.drive += kinematicWork(*contact, normal + friction);
    }
    return work;
}

void finishPhase(Island& island, const Ledger& work) {
    island.ledger += work;
    for (Contact* contact : island.engaged) {
        contact->tally();
    }
}

/// Starts the rebound from the state after compression, with each row's `least` scaled.
void startRebound(Island& island, double scale) {
    for (Mover& mover : island.dynamicMovers()) {
        mover.velocity() = mover.atKickStart;
    }
    for (Row* row : island.solver.constraints.rows) {
        row->impulse = 0;
    }
    for (Contact* contact : island.engaged) {
        ContactBlock& block = contact->block;
        for (NormalRow& row : block.rows()) {
            row.least *= scale;
            row.impulse = row.least;
        }
        block.sliding = {};
        contact->setSliding(block.twist(contact->a->atKickStart, contact->b->atKickStart));
        block.push(block.normalWrench());
    }
}

void strike(Island& island, bool elastic) {
    for (Link& link : island.links) {
        link.openImpact(island.solver.constraints);
    }
    for (Contact* contact : island.engaged) {
        contact->resting = false;
        contact->setSliding(contact->block.twist());
    }
    markStart(island);
    island.solver.solve(solveTolerance);
    const Ledger compression = phaseWork(island);
    finishPhase(island, compression);
    if (!elastic) {
        return;
    }
    for (Contact* contact : island.engaged) {
        for (NormalRow& row : contact->block.rows()) {
            row.least = contact->material.restitution * row.impulse;
        }
    }
    markStart(island);
    Ledger rebound;
    for (int attempt = 0; attempt <= maxWeakenings; ++attempt) {
        startRebound(island, attempt == 0 ? 1 : (attempt < maxWeakenings ? weakening : 0));
        island.solver.solve(solveTolerance);
        rebound = phaseWork(island);
        if (-rebound.lost() <= energyGuard * compression.lost()) {
            break;
        }
    }
    finishPhase(island, rebound);
}

/// Whether `other` strikes together with the fastest contact.
bool joins(const Contact& other, const Contact& fastest, double speed) {
    const bool sameBodies = other.a == fastest.a && other.b == fastest.b;
    const bool bothPlastic = other.material.restitution == 0 && fastest.material.restitution == 0;
    return sameBodies || bothPlastic || closingSpeed(other) >= speed * (1 - simultaneousShare);
}

/// A contact whose normals the blades have turned for one impact.
struct Recoil {
    Contact* contact;
    Manifold unturned;
    Vec3 earlierImpulse;
};

void finishRecoil(Island& island, const Recoil& recoil) {
    Contact& contact = *recoil.contact;
    island.hits.push_back({island.time, contact.a->model->id, contact.b->model->id,
                           contact.block.point(),
                           (contact.normalImpulse - recoil.earlierImpulse).norm()});
    contact.now() = recoil.unturned;
    contact.adoptManifold();
}

void strikeFastest(Island& island, const Contact& fastest, double speed) {
    bool elastic = false;
    std::vector<Recoil> recoils;
    island.beginSolve();
    for (Contact* contact : island.contacts) {
        const PointSet points = contact->closedPoints();
        if (points.none() || !joins(*contact, fastest, speed)) {
            continue;
        }
        if (isBetweenLayers(*contact) && bladeClosingSpeed(*contact) > landingSpeed) {
            recoils.push_back({contact, contact->now(), contact->normalImpulse});
            turnNormalsByBlades(*contact, island);
        }
        island.engage(*contact, points);
        elastic = elastic || contact->material.restitution > 0;
    }
    strike(island, elastic);
    for (const Recoil& recoil : recoils) {
        finishRecoil(island, recoil);
    }
}

void strikeAllPlastically(Island& island) {
    island.beginSolve();
    for (Contact* contact : island.contacts) {
        if (const PointSet points = contact->closedPoints(); points.any()) {
            island.engage(*contact, points);
        }
    }
    strike(island, false);
}

/// A rope's catch, a stop, or a joint that was started with velocities it forbids.
bool isJerked(const Link& link) {
    return link.violationSpeed() > landingSpeed;
}

} // namespace

void resolveImpacts(Island& island) {
    // Joints take part in every impact, so only the first can be theirs alone.
    if (std::ranges::any_of(island.links, isJerked)) {
        island.beginSolve();
        strike(island, false);
    }
    for (int count = 0; !island.isOverBudget(); ++count) {
        const Contact* fastest = nullptr;
        double speed = landingSpeed;
        int closed = 0;
        for (const Contact* contact : island.contacts) {
            const double closing = closingSpeed(*contact);
            closed += closing > -infinity ? 1 : 0;
            if (closing > speed) {
                speed = closing;
                fastest = contact;
            }
        }
        if (fastest == nullptr) {
            return;
        }
        // A cluster can trade ever smaller impacts without end; their limit is a plastic one.
        if (count >= 8 + 8 * closed) {
            strikeAllPlastically(island);
            return;
        }
        strikeFastest(island, *fastest, speed);
    }
}

} // namespace polhode
