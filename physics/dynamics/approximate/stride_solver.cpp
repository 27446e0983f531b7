// Sub-stepping with compliant constraints and relaxation (Macklin and others, "Small Steps in
// Physics Simulation", 2019; Catto, "Solver2D", 2024), arranged as leapfrog: the first and last
// kicks are halves, so free flight is exact and gravity's work is exactly the change of potential
// energy.
#include "physics/dynamics/approximate/stride_solver.h"

#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/energy.h"
#include "physics/dynamics/model/tolerances.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// A contact's period, in sub-steps. At twice this a tower of 20 cubes buckles. Scenery
/// cannot give way, so a contact with it has half the period.
constexpr double contactPeriod = 4;
constexpr double contactDampingRatio = 10;
/// The share of its error that a joint takes up in one sub-step.
constexpr double jointMendingShare = 0.25;

/// The restitution threshold is the speed that gravity adds in this many sub-steps.
constexpr double bouncingSubSteps = 8;

constexpr int easingSweeps = 12;

/// Joints are solved to this (m/s).
constexpr double jointTolerance = 1e-3;

/// A contact sees only its own bodies' masses. Where joints put far more behind it, its force lags,
/// which pumps energy in. So joints and contacts take turns while a sweep breaks a joint by this
/// speed (m/s), up to this many times.
constexpr double brokenJointSpeed = 0.05;
constexpr int mostJointRounds = 8;

Pass pushingPass(Pass pass, double sizedStep) {
    const double frequency = 2 * pi / (contactPeriod * sizedStep);
    pass.relaxing = false;
    pass.contact = Compliance::of(frequency, contactDampingRatio, pass.step, pass.kick);
    pass.sceneryContact = Compliance::of(2 * frequency, contactDampingRatio, pass.step, pass.kick);
    pass.jointBiasRate = jointMendingShare / pass.step;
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

Stride StrideSolver::run(const Model& model, const State& state, int ticks,
                         const StrideLimits& limits) {
    beginTick(model, state);
    Stride stride{state.tick, ticks};
    const int subSteps = limits.subSteps(ticks);
    const double step = stride.duration() / subSteps;
    const double gained = bouncingSubSteps * model.freeFall().norm() * limits.sizedStep();
    Pass pass{.step = step, .kick = step / 2, .bounceSpeed = std::max(fastestLanding, gained)};
    prepare(model, state, stride.duration(), pass.kick);

    double time = state.time();
    for (int i = 0; i <= subSteps; ++i) {
        const bool first = i == 0;
        const bool last = i == subSteps;
        const double earlier = std::exchange(pass.kick, first || last ? step / 2 : step);
        kick(model, time, pass.kick / earlier, last ? pass : pushingPass(pass, limits.sizedStep()),
             first);
        time += pass.kick;
        // Gravity is taken to act next to the drift in a half kick, and in the middle of a whole
        // one.
        closeKick(model, (last ? pass.kick : 0) - (first ? pass.kick : 0), pass.bounceSpeed,
                  stride.ledger);
        if (!last) {
            drift(model, pass);
        }
    }

    for (const StrideJoint& joint : joints_) {
        stride.joints.emplace_back(joint.index, joint.remember(pass.kick));
    }
    const auto results = results_.take();
    results->resize(dynamicCount_);
    travels_.resize(dynamicCount_);
    storeResults(model, state, pass, stride, *results);
    ease(model, state, stride.ledger, *results);
    stride.bodies = results;
    return stride;
}

void StrideSolver::synchroniseLoaded(const Model& model) {
    for (const int slot : loaded_) {
        bodies_[slot].synchronise(model, clock_, lanes_, slot);
    }
}

// Joints use the exact step's solver. One sweep would leave a large error at a light link.
void StrideSolver::solveJoints(const Pass& pass) {
    if (!joints_.empty()) {
        jointedBodies_.clear();
        for (const int slot : loaded_) {
            const StrideBody& body = bodies_[slot];
            jointedBodies_.push_back({{body.velocity.linear, body.velocity.angular},
                                      body.inverseMass,
                                      body.inverseInertia,
                                      body.motion == Motion::Dynamic});
        }
        jointedBodies_.emplace_back();
        jointSolver_.clear();
        jointSolver_.constraints.bodies = jointedBodies_;
        for (StrideJoint& joint : joints_) {
            joint.open(pass, jointSolver_.constraints);
        }
        jointSolver_.solve(jointTolerance);
        std::ranges::for_each(joints_, &StrideJoint::close);
    }
    for (const int slot : loaded_) {
        lanes_.setVelocity(slot, bodies_[slot].velocity);
    }
}

void StrideSolver::kick(const Model& model, double from, double scale, const Pass& pass,
                        bool first) {
    const PackPass packPass = packPassOf(pass, scale);
    const PackPass relaxing = packPassOf({.step = pass.step, .bounceSpeed = pass.bounceSpeed}, 1);
    const auto relax = [&](std::size_t part) {
        if (!first) {
            batches_[part].relax(setting_, relaxing);
        }
    };
    const auto accelerate = [&](std::size_t begin, std::size_t end) {
        if (first) {
            lanes_.openFirstKick(begin, end, pass.kick);
        } else {
            lanes_.kick(begin, end, pass.kick, scale);
        }
    };
    const auto solve = [&](std::size_t part) { batches_[part].solve(setting_, packPass); };
    dissection_.reverseOrder();
    if (loaded_.empty()) {
        // With nothing to do in between, a block is swept twice while it is in the cache.
        dissection_.descend(relax, accelerate, solve);
        clock_.kicked += pass.kick;
        return;
    }
    dissection_.descend(relax, [](std::size_t, std::size_t) {}, [](std::size_t) {});
    // In the first kick the lanes already hold the contacts' warm start, which the force laws must
    // not see.
    if (!first) {
        synchroniseLoaded(model);
    }
    {
        const Stillness still(*this);
        for (const int slot : loaded_) {
            bodies_[slot].findLoads(*this, from, pass.kick);
        }
    }
    dissection_.forEachBlock(accelerate);
    clock_.kicked += pass.kick;
    synchroniseLoaded(model);
    for (const int slot : loaded_) {
        bodies_[slot].takeLoads();
    }
    for (StrideJoint& joint : joints_) {
        joint.warmStart(scale);
    }
    solveJoints(pass);
    dissection_.forEachPart(solve);
    for (int round = 1; round < mostJointRounds && contactsBreakJoints(model); ++round) {
        solveJoints(pass);
        dissection_.forEachPart(
            [&](std::size_t part) { batches_[part].solve(setting_, packPassOf(pass, 1)); });
    }
}

bool StrideSolver::contactsBreakJoints(const Model& model) {
    if (joints_.empty()) {
        return false;
    }
    synchroniseLoaded(model);
    return std::ranges::any_of(
        joints_, [](const StrideJoint& joint) { return joint.lockError() > brokenJointSpeed; });
}

void StrideSolver::closeKick(const Model& model, double fallTime, double bounceSpeed,
                             Ledger& ledger) {
    synchroniseLoaded(model);
    for (const int slot : loaded_) {
        bodies_[slot].closeKick(fallTime * model.freeFall(), ledger);
    }
    for (StrideJoint& joint : joints_) {
        joint.book(bounceSpeed, ledger);
    }
}

// It leaves the relaxing of contacts to the next kick.
void StrideSolver::drift(const Model& model, const Pass& pass) {
    clock_.drift(pass.step);
    lanes_.driftScenery(dynamicCount_, bodies_.size(), pass.step);
    dissection_.forEachBlock([&](std::size_t from, std::size_t until) {
        lanes_.drift(from, until, pass.step);
        for (std::size_t slot = from; slot < until; ++slot) {
            float& left = turnLeft_[slot];
            if (std::isfinite(left)) {
                left -= static_cast<float>(pass.step) * lanes_.turningSpeed(slot);
            }
            if (left < 0) {
                left = inertiaRefreshAngle(finder_.isCrowded());
                bodies_[slot].synchronise(model, clock_, lanes_, slot);
                bodies_[slot].refreshInertia(model.world, lanes_, slot);
            }
        }
    });
    synchroniseLoaded(model);
    for (const int slot : loaded_) {
        bodies_[slot].openKick();
    }
    for (StrideJoint& joint : joints_) {
        joint.measure();
    }
    solveJoints(pass);
    for (StrideJoint& joint : joints_) {
        joint.foreseeCurving(pass.step);
    }
}

// The same rows, swept from rest, give displacements. Momentum is left as it was.
void StrideSolver::ease(const Model& model, const State& state, Ledger& ledger,
                        std::span<BodyState> results) {
    if (!anyEasing_) {
        return;
    }
    dissection_.forEachPart([&](std::size_t part) { batches_[part].startEasing(setting_); });
    lanes_.stopAll();
    for (int i = 0; i < easingSweeps; ++i) {
        dissection_.forEachPart([&](std::size_t part) { batches_[part].ease(setting_); });
    }
    for (std::size_t slot = 0; slot < dynamicCount_; ++slot) {
        StrideBody& body = bodies_[slot];
        const Spatial shift = lanes_.velocity(slot);
        const Subject subject{body.index,     *body.model,  state.bodies[body.index],
                              of(body.index), state.time(), *this};
        ledger.book(Account::Hand, workToShift(model.laws, subject, shift));
        body.center += shift.linear;
        body.orientation = turned(body.orientation, shift.angular);
        body.store(model.world, results[listed_[slot]]);
    }
}

} // namespace polhode
