// Poisson's rule: compress until the points stop closing, then give back e times that impulse.
// Friction acts in both phases. Rolling resistance does not: it is the same loss in the material
// that restitution already stands for.

#include "physics/dynamics/exact/impacts/strike.h"

#include "physics/dynamics/exact/impacts/recoil.h"

#include <algorithm>

namespace polhode {
namespace {

/// An impact in a crowd is solved to this share of its speed.
constexpr double strikePrecisionInCrowd = 1e-6;

/// A patch shares its friction between sliding and drilling as its slip does. Under this share of
/// the impact's speed, that slip may be only what a solve left of none.
constexpr double tellingSlipShare = 0.01;

/// With friction, a rebound can return more energy than the compression took (Kane's example). One
/// that passes this multiple of it is weakened.
constexpr double energyGuard = 1 + 1e-7;
constexpr int mostWeakenings = 24;

/// The work of an impact's impulses, each at the mean of the velocities before and after it.
struct ImpactWork {
    double ofNormals = 0; ///< with the joints'
    double ofFriction = 0;
    Ledger ofDrives;

    double loss() const { return -ofNormals - ofFriction; }
};

class Impact {
public:
    Impact(const Strike& strike, Island& island)
        : strike_(strike), island_(island),
          tolerance_(island.isCrowd() ? strikePrecisionInCrowd * strike.speed
                                      : solveTolerance * std::min(strike.speed, 1.0)) {}

    void resolve() {
        compress();
        if (strike_.rebounds && std::ranges::any_of(island_.engaged, [](const Contact* contact) {
                return contact->material.restitution > 0;
            })) {
            rebound();
        }
        book();
    }

private:
    double leastSlip() const { return tellingSlipShare * strike_.speed; }

    void compress() {
        for (JointConstraint* joint : strike_.joints) {
            joint->openImpact(island_.solver.constraints);
        }
        for (Contact* contact : island_.engaged) {
            contact->resting = false;
            contact->setSliding(contact->block.twist(), leastSlip());
        }
        markStart();
        island_.solve(tolerance_);
        finishPhase(phaseWork());
    }

    void rebound() {
        for (Contact* contact : island_.engaged) {
            for (NormalRow& row : contact->block.rows()) {
                row.impulse *= contact->material.restitution;
                row.given = contact->material.restitution > 0;
            }
        }
        markStart();
        ImpactWork work;
        for (int attempt = 0; attempt <= mostWeakenings; ++attempt) {
            const double returned = -work.loss();
            if (attempt > 0 && returned <= energyGuard * work_.loss()) {
                break;
            }
            // The energy returned goes nearly as the square of the impulse.
            const double share =
                attempt == 0 ? 1 : std::sqrt(std::max(work_.loss() / returned, 0.0));
            startRebound(attempt < mostWeakenings ? share : 0);
            island_.solve(tolerance_);
            work = phaseWork();
        }
        finishPhase(work);
    }

    /// From the state after compression, with the last attempt's impulses scaled.
    void startRebound(double scale) {
        for (Mover* mover : strike_.movers) {
            mover->velocity() = mover->atKickStart;
        }
        for (Row* row : island_.solver.constraints.rows) {
            row->impulse = 0;
        }
        for (Contact* contact : island_.engaged) {
            ContactBlock& block = contact->block;
            for (NormalRow& row : block.rows()) {
                row.impulse *= row.given ? scale : 0;
            }
            block.sliding = {};
            contact->setSliding(block.twist(contact->a->atKickStart, contact->b->atKickStart),
                                leastSlip());
            block.push(block.normalWrench());
        }
    }

    void markStart() const {
        for (Mover* mover : strike_.movers) {
            mover->atKickStart = mover->velocity();
        }
    }

    /// What the impulses now in the rows have done since `markStart`.
    ImpactWork phaseWork() const {
        for (Mover* mover : strike_.movers) {
            mover->mean.linear = (mover->atKickStart.linear + mover->velocity().linear) / 2;
            mover->mean.angular = (mover->atKickStart.angular + mover->velocity().angular) / 2;
        }
        ImpactWork work;
        for (const JointConstraint* joint : strike_.joints) {
            work.ofNormals += joint->book(work.ofDrives);
        }
        for (const Contact* contact : island_.engaged) {
            const ContactBlock& block = contact->block;
            const Vec6 mean = block.twist(contact->a->mean, contact->b->mean);
            const Vec6 normal = block.normalWrench();
            const Vec6 friction = block.frictionWrench();
            work.ofNormals += normal.dot(mean);
            work.ofFriction += friction.dot(mean);
            work.ofDrives.book(Account::Drive, kinematicWork(*contact, normal + friction));
        }
        return work;
    }

    void finishPhase(const ImpactWork& work) {
        work_.ofNormals += work.ofNormals;
        work_.ofFriction += work.ofFriction;
        island_.ledger.add(work.ofDrives);
        for (Contact* contact : island_.engaged) {
            contact->tally();
        }
        std::ranges::for_each(strike_.joints, &JointConstraint::noteBlow);
        caught_ = caught_ || std::ranges::any_of(strike_.joints, &JointConstraint::isCaught);
    }

    // Where normals and friction act off centre, each does some of the other's work, so one sum can
    // come out as a gain. It is set against the other: only their total is a loss by law.
    void book() const {
        const bool elastic = !caught_ && !island_.engaged.empty() &&
                             std::ranges::all_of(island_.engaged, [](const Contact* contact) {
                                 return contact->material.restitution == 1;
                             });
        const double loss = std::max(work_.loss(), 0.0);
        const bool allFriction = elastic && strike_.rebounds && work_.ofFriction != 0;
        const double byFriction = allFriction ? loss : std::clamp(-work_.ofFriction, 0.0, loss);
        island_.ledger.book(Account::Friction, -byFriction);
        island_.ledger.book(Account::Impact, elastic ? 0 : byFriction - loss);
    }

    const Strike& strike_;
    Island& island_;
    double tolerance_;
    ImpactWork work_;
    bool caught_ = false; ///< a joint's stop took part, which never bounces
};

/// A contact whose normals the blades have turned for one impact.
struct Recoil {
    Contact* contact;
    Manifold unturned;
    Vec3 earlierImpulse;
};

void finishRecoil(Island& island, const Recoil& recoil) {
    Contact& contact = *recoil.contact;
    const BodyModels& bodies = island.model->bodies;
    island.hits.push_back({island.time, bodies.idOf(contact.a->index),
                           bodies.idOf(contact.b->index), contact.block.point(),
                           (contact.normalImpulse() - recoil.earlierImpulse).norm()});
    contact.now() = recoil.unturned;
    contact.adoptManifold();
}

} // namespace

void resolve(const Strike& strike, Island& island) {
    std::vector<Recoil> recoils;
    island.beginSolve();
    for (const auto& [contact, points] : strike.contacts) {
        if (strike.rebounds && isBetweenLayers(*contact) &&
            bladeClosingSpeed(*contact) > fastestLanding) {
            recoils.push_back({contact, contact->now(), contact->normalImpulse()});
            turnNormalsByBlades(*contact, island);
        }
        island.engage(*contact, points);
    }
    Impact(strike, island).resolve();
    for (const Recoil& recoil : recoils) {
        finishRecoil(island, recoil);
    }
}

} // namespace polhode
