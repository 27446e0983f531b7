// Sub-stepping with soft constraints and relaxation (Macklin and others, "Small Steps in Physics
// Simulation", 2019; Catto, "Solver2D", 2024), arranged as leapfrog: the first and last kicks are
// halves, so free flight is exact and gravity's work is exactly the change of potential energy.
#include "physics/dynamics/soft_step/stride_solver.h"

#include "physics/dynamics/body_motion.h"
#include "physics/dynamics/exact/tolerances.h"
#include "physics/dynamics/soft_step/prefetch.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// A contact's period, in sub-steps. At twice this a tower of 20 cubes buckles. Scenery
/// cannot give way, so a contact with it has half the period.
constexpr double contactPeriod = 4;
constexpr double contactDampingRatio = 10;
constexpr double jointPeriod = 4;
constexpr double jointDampingRatio = 2;

/// An arrival bounces if it is faster than gravity makes it in this many sub-steps.
constexpr double bouncingSubSteps = 8;

constexpr int easingSweeps = 12;

Pass pushingPass(Pass pass, double sizedStep) {
    const double frequency = 2 * pi / (contactPeriod * sizedStep);
    pass.relaxing = false;
    pass.contact = Softness::of(frequency, contactDampingRatio, pass.step, pass.kick);
    pass.sceneryContact = Softness::of(2 * frequency, contactDampingRatio, pass.step, pass.kick);
    pass.joint =
        Softness::of(2 * pi / (jointPeriod * sizedStep), jointDampingRatio, pass.step, pass.kick);
    return pass;
}

PackPass packPassOf(const Pass& pass, double scale) {
    const auto single = [](double value) { return static_cast<float>(value); };
    return {pass.relaxing,
            single(pass.step),
            single(scale),
            single(pass.bounceSpeed),
            {single(pass.sceneryContact.biasRate), single(pass.contact.biasRate)},
            {single(pass.sceneryContact.share), single(pass.contact.share)}};
}

} // namespace

Stride StrideSolver::run(const Model& model, const State& state, std::int64_t start, int ticks,
                         const Pace& pace) {
    const World& world = model.world;
    Stride stride{start, ticks};
    const int subSteps = pace.subSteps(ticks);
    const double step = stride.duration() / subSteps;
    const double gained = bouncingSubSteps * world.gravity.norm() * pace.sizedStep();
    Pass pass{.step = step, .kick = step / 2, .bounceSpeed = std::max(landingSpeed, gained)};
    prepare(model, state, stride.duration(), pass.kick);

    double time = static_cast<double>(start) * tickLength;
    for (int i = 0; i <= subSteps; ++i) {
        const bool first = i == 0;
        const bool last = i == subSteps;
        const double earlier = std::exchange(pass.kick, first || last ? step / 2 : step);
        kick(world, time, pass.kick / earlier, last ? pass : pushingPass(pass, pace.sizedStep()),
             first);
        time += pass.kick;
        // Gravity is taken to act next to the drift in a half kick, and in the middle of a whole
        // one.
        closeKick(world, (last ? pass.kick : 0) - (first ? pass.kick : 0), stride.ledger);
        if (!last) {
            drift(world, pass);
        }
    }

    dissection_.forEachBlock([&](std::size_t from, std::size_t until) {
        lanes_.assumeDrift(from, until, pass.kick * freeGravity(world));
        for (std::size_t slot = from; slot < until; ++slot) {
            prefetch(bodies_[std::min(slot + 4, until - 1)]);
            prefetch(*bodies_[std::min(slot + 2, until - 1)].model);
            bodies_[slot].catchUp(world, clock_, lanes_, slot);
        }
    });
    storeContacts(pass.kick, stride);
    for (const StrideJoint& joint : joints_) {
        stride.joints.emplace_back(joint.index, joint.remember(pass.kick));
    }
    ease(world, stride.ledger);
    const auto results = results_.take();
    storeBodies(model, state, stride, *results);
    recordTouches(stride, *results);
    stride.bodies = results;
    return stride;
}

void StrideSolver::catchUpAttended(const World& world) {
    for (const int slot : attended_) {
        bodies_[slot].catchUp(world, clock_, lanes_, slot);
    }
}

void StrideSolver::solveJoints(const Pass& pass) {
    for (StrideJoint& joint : joints_) {
        joint.solve(pass);
    }
    for (const int slot : attended_) {
        lanes_.setVelocity(slot, bodies_[slot].velocity);
    }
}

void StrideSolver::kick(const World& world, double from, double scale, const Pass& pass,
                        bool first) {
    const Vec3 fall = pass.kick * freeGravity(world);
    const PackPass packPass = packPassOf(pass, scale);
    const PackPass relaxing = packPassOf({.step = pass.step}, 1);
    const auto relax = [&](std::size_t part) {
        if (!first) {
            relaxContacts(batches_[part].packs(), lanes_.arrays(), relaxing);
        }
    };
    const auto accelerate = [&](std::size_t begin, std::size_t end) {
        if (first) {
            lanes_.openFirstKick(begin, end, fall);
        } else {
            lanes_.kick(begin, end, fall, scale);
        }
    };
    const auto solve = [&](std::size_t part) {
        solveContacts(batches_[part].packs(), lanes_.arrays(), packPass);
    };
    dissection_.turnRound();
    if (attended_.empty()) {
        // With nothing to do in between, a block is swept twice while it is in the cache.
        dissection_.descend(relax, accelerate, solve);
        clock_.kicked += pass.kick;
        return;
    }
    dissection_.descend(relax, [](std::size_t, std::size_t) {}, [](std::size_t) {});
    // At first the lanes already hold the contacts' guesses, which the loads must not see.
    if (!first) {
        catchUpAttended(world);
    }
    for (const int slot : attended_) {
        bodies_[slot].findLoads(world, from, pass.kick);
    }
    dissection_.forEachBlock(accelerate);
    clock_.kicked += pass.kick;
    catchUpAttended(world);
    for (const int slot : attended_) {
        bodies_[slot].takeLoads();
    }
    for (StrideJoint& joint : joints_) {
        joint.warmStart(scale, pass);
    }
    solveJoints(pass);
    dissection_.forEachPart(solve);
}

void StrideSolver::closeKick(const World& world, double fallTime, Ledger& ledger) {
    catchUpAttended(world);
    for (const int slot : attended_) {
        bodies_[slot].closeKick(world, fallTime * freeGravity(world), ledger);
    }
    for (StrideJoint& joint : joints_) {
        joint.book(ledger);
    }
}

// It leaves the relaxing of contacts to the next kick.
void StrideSolver::drift(const World& world, const Pass& pass) {
    clock_.drift(pass.step);
    dissection_.forEachBlock([&](std::size_t from, std::size_t until) {
        lanes_.drift(from, until, pass.step);
        for (std::size_t slot = from; slot < until; ++slot) {
            float& left = turnLeft_[slot];
            if (std::isfinite(left)) {
                left -= static_cast<float>(pass.step) * lanes_.turningSpeed(slot);
            }
            if (left < 0) {
                left = reweighingTurn(finder_.isCrowded());
                bodies_[slot].catchUp(world, clock_, lanes_, slot);
                bodies_[slot].reweigh(world, lanes_, slot);
            }
        }
    });
    catchUpAttended(world);
    for (const int slot : attended_) {
        bodies_[slot].openKick();
    }
    for (StrideJoint& joint : joints_) {
        joint.follow(pass.step);
    }
    solveJoints(pass);
}

// The same rows, swept from rest, give displacements. Momentum is left as it was.
void StrideSolver::ease(const World& world, Ledger& ledger) {
    if (!anyEasing_) {
        return;
    }
    lanes_.stopAll();
    for (ContactBatch& batch : batches_) {
        for (const ContactPack& pack : batch.packs()) {
            for (PackPoint& point : pack.points) {
                point.row.impulse = {};
            }
        }
    }
    for (int i = 0; i < easingSweeps; ++i) {
        dissection_.forEachPart(
            [&](std::size_t part) { easeContacts(batches_[part].packs(), lanes_.arrays()); });
    }
    for (std::size_t slot = 0; slot < dynamicCount_; ++slot) {
        StrideBody& body = bodies_[slot];
        const Spatial shift = lanes_.velocity(slot);
        body.center += shift.linear;
        body.orientation = turned(body.orientation, shift.angular);
        ledger.hand += potentialEnergy(*body.model, world, shift.linear);
    }
}

} // namespace polhode
