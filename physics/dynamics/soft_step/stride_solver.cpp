// Sub-stepping with soft constraints and relaxation (Macklin and others, "Small Steps in Physics
// Simulation", 2019; Catto, "Solver2D", 2024), arranged as leapfrog: the first and last kicks are
// halves, so free flight is exact and gravity's work is exactly the change of potential energy.
#include "physics/dynamics/soft_step/stride_solver.h"

#include "physics/dynamics/body_motion.h"
#include "physics/dynamics/exact/tolerances.h"
#include "physics/dynamics/readings.h"
#include "physics/dynamics/roster.h"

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
        kick(world, time, pass.kick / earlier, pass);
        time += pass.kick;
        sweep(last ? pass : pushingPass(pass, pace.sizedStep()));
        // Gravity is taken to act next to the drift in a half kick, and in the middle of a whole
        // one.
        closeKick(world, (last ? pass.kick : 0) - (first ? pass.kick : 0), stride.ledger);
        if (!last) {
            drift(world, step);
            sweep(pass);
        }
    }

    stride.bodies.reserve(dynamicCount_);
    for (const int body : state.roster->soft) {
        clearReadings(stride.bodies.emplace_back(state.bodies[body]));
    }
    storeContacts(pass.kick, stride);
    for (const StrideJoint& joint : joints_) {
        stride.joints.emplace_back(joint.index, joint.remember(pass.kick));
    }
    ease(world, stride.ledger);
    storeBodies(model, stride);
    return stride;
}

void StrideSolver::kick(const World& world, double from, double scale, const Pass& pass) {
    for (StrideBody& body : dynamicBodies()) {
        body.kick(world, from, pass.kick);
    }
    for (StrideJoint& joint : joints_) {
        joint.warmStart(scale, pass);
    }
    for (StrideContact& contact : contacts_) {
        contact.warmStart(scale);
    }
}

void StrideSolver::sweep(const Pass& pass) {
    for (StrideJoint& joint : joints_) {
        joint.solve(pass);
    }
    for (StrideContact& contact : contacts_) {
        contact.solve(pass);
    }
}

void StrideSolver::closeKick(const World& world, double fallTime, Ledger& ledger) {
    const Vec3 fall = fallTime * world.gravity.cwiseProduct(Vec3(1, world.planar ? 0 : 1, 1));
    for (StrideBody& body : dynamicBodies()) {
        body.closeKick(world, fall, ledger);
    }
    for (StrideJoint& joint : joints_) {
        joint.book(ledger);
    }
    for (StrideContact& contact : contacts_) {
        contact.book(ledger);
    }
}

void StrideSolver::drift(const World& world, double step) {
    for (StrideBody& body : bodies_) {
        if (body.motion != Motion::Static) {
            body.drift(world, step);
        }
    }
    for (StrideJoint& joint : joints_) {
        joint.follow(step);
    }
    for (StrideContact& contact : contacts_) {
        contact.follow();
    }
}

// The same rows, swept from rest, give displacements. Momentum is left as it was.
void StrideSolver::ease(const World& world, Ledger& ledger) {
    if (std::ranges::none_of(contacts_, &StrideContact::isEasing)) {
        return;
    }
    for (StrideBody& body : bodies_) {
        body.relaxed = std::exchange(body.velocity, {});
    }
    for (StridePoint& point : points_) {
        point.impulse = 0;
    }
    for (int i = 0; i < easingSweeps; ++i) {
        std::ranges::for_each(contacts_, &StrideContact::ease);
    }
    for (StrideBody& body : dynamicBodies()) {
        const Spatial shift = std::exchange(body.velocity, body.relaxed);
        body.center += shift.linear;
        body.orientation = turned(body.orientation, shift.angular);
        ledger.hand += potentialEnergy(*body.model, world, shift.linear);
    }
}

void StrideSolver::storeContacts(double kick, Stride& stride) const {
    std::vector<WarmStart> warmStarts;
    warmStarts.reserve(contacts_.size());
    Touch touch;
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const StrideContact& contact = contacts_[i];
        warmStarts.push_back(contact.remember(kick));
        warmStarts.back().axis = found_[i].axis;
        touch.add(contact.normalImpulse, contact.frictionImpulse, contact.clearance(),
                  contact.slip());
        if (i + 1 == contacts_.size() || !sameBodies(contacts_[i + 1].key, contact.key)) {
            const bool dynamic = contact.b->motion == Motion::Dynamic;
            touch.record(contact.key, stride.duration(), stride.bodies[found_[i].slotA],
                         dynamic ? &stride.bodies[found_[i].slotB] : nullptr, stride.bearings);
            touch = {};
        }
    }
    stride.warmStarts = std::make_shared<const std::vector<WarmStart>>(std::move(warmStarts));
}

void StrideSolver::storeBodies(const Model& model, Stride& stride) const {
    for (std::size_t i = 0; i < dynamicCount_; ++i) {
        BodyState& body = stride.bodies[i];
        body.acceleration = (bodies_[i].velocity.linear - body.velocity.linear) / stride.duration();
        bodies_[i].store(model.world, body);
        noteMotion(model, bodies_[i].index, static_cast<double>(stride.start) * tickLength, body);
    }
}

} // namespace polhode
