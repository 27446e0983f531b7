#include "physics/dynamics/solver/sweep_momentum.h"

namespace polhode {

void SweepMomentum::start(const Constraints& constraints) {
    impulses_.clear();
    motions_.clear();
    isFollowed_.assign(constraints.blocks.size(), 0);
    constraints.forEachPair(
        [](SolverBody& a, SolverBody& b) { a.isFollowed = b.isFollowed = false; });
    for (Row* row : constraints.rows) {
        impulses_.push_back({&row->impulse, row->impulse});
        add(*row->a);
        add(*row->b);
    }
}

void SweepMomentum::add(std::size_t number, ContactBlock& block) {
    isFollowed_[number] = 1;
    block.forEachImpulse([this](double& value) { impulses_.push_back({&value, value}); });
    add(*block.a);
    add(*block.b);
}

void SweepMomentum::add(SolverBody& body) {
    if (body.dynamic && !std::exchange(body.isFollowed, true)) {
        motions_.push_back({&body, body.velocity});
    }
}

// Velocities are linear in the impulses, so they are carried on in just the same way.
void SweepMomentum::extrapolate(double share) {
    for (Impulse& impulse : impulses_) {
        carryOn(*impulse.value, impulse.before, impulse.direction, share);
    }
    for (auto& [body, before, direction] : motions_) {
        body->disturbance +=
            share * (direction.linear.lpNorm<1>() + turningLever * direction.angular.lpNorm<1>());
        carryOn(body->velocity.linear, before.linear, direction.linear, share);
        carryOn(body->velocity.angular, before.angular, direction.angular, share);
        carryOn(body->velocity.momentum, before.momentum, direction.momentum, share);
    }
}

} // namespace polhode
