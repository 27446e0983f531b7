#include "physics/dynamics/soft_body/node_contact.h"

#include "physics/dynamics/model/tolerances.h"

#include <algorithm>

namespace polhode {
namespace {

/// Overlap is pushed out by a factor e in this time (s), and no faster than this (m/s).
constexpr double nodePushOutTime = 2e-3;
constexpr double nodePushOutSpeed = 0.05;

/// Where no step follows, a gap under this (m) is closed.
constexpr double closedNodeGap = 1e-5;

/// Under this slip (m/s), static friction applies.
constexpr double nodeCreepSpeed = 1e-3;

/// A direction with less than this share of the nodes' mobility is one that is locked.
constexpr double lockedMobilityShare = 1e-3;

} // namespace

bool NodeContact::prepare(const Material& material) {
    for (const auto& [body, node, weight] : nodes()) {
        const double mobility = square(weight) * body->model->inverseMass[node];
        slidingMobility_ += mobility;
        normalMobility_ += mobility * body->model->freePart(normal).squaredNorm();
    }
    if (rigid != nullptr && rigid->body.dynamic) {
        const SolverBody& body = rigid->body;
        const auto turning = [&](const Vec3& direction) {
            const Vec3 lever = arm.cross(direction);
            return lever.dot(body.inverseInertia * lever);
        };
        const Vec3 tangent = normal.unitOrthogonal();
        normalMobility_ += normal.cwiseAbs2().dot(body.inverseMass) + turning(normal);
        slidingMobility_ +=
            body.inverseMass.x() + turning(tangent) + turning(normal.cross(tangent));
    }
    const bool resting = perpendicularPart(relativeVelocity(), normal).norm() < nodeCreepSpeed;
    coefficient_ = resting ? *material.staticFriction : material.friction;
    return normalMobility_ > lockedMobilityShare * slidingMobility_;
}

void NodeContact::warmStart(const Vec3& force) {
    if (gap <= closedNodeGap) {
        normalImpulse_ = std::max(force.dot(normal), 0.0);
        friction_ = perpendicularPart(force, normal);
    }
}

Vec3 NodeContact::relativeVelocity() const {
    Vec3 velocity = rigid != nullptr ? Vec3(-rigid->body.velocity.at(arm)) : Vec3::Zero();
    for (const auto& [body, node, weight] : nodes()) {
        velocity += weight * body->velocity(node);
    }
    return velocity;
}

void NodeContact::push(const Vec3& impulse) const {
    for (const auto& [body, node, weight] : nodes()) {
        body->push(node, weight * body->model->freePart(impulse));
    }
    if (rigid != nullptr) {
        rigid->body.push(-impulse, -arm.cross(impulse));
    }
}

void NodeContact::beginKick(double kick, double step) {
    if (step == 0) {
        allowedSpeed_ = gap > closedNodeGap ? infinity : 0;
    } else if (gap > 0) {
        allowedSpeed_ = gap / step;
    } else {
        const double fastest = nodePushOutSpeed + (rigid != nullptr ? rigid->heldSpeed : 0);
        allowedSpeed_ = -std::clamp((-gap - allowedOverlap) / nodePushOutTime, 0.0, fastest);
    }
    normalImpulse_ *= kick / kick_;
    friction_ *= kick / kick_;
    kick_ = kick;
    if (bears()) {
        push(normalImpulse_ * normal + friction_);
    } else {
        friction_.setZero();
    }
}

double NodeContact::relax() {
    const Vec3 velocity = relativeVelocity();
    const double rate = velocity.dot(normal);
    const double pressing =
        std::max(0.0, normalImpulse_ - (rate + allowedSpeed_) / normalMobility_);
    if (pressing == 0 && normalImpulse_ == 0) {
        return 0;
    }
    Vec3 rubbing = friction_ - (velocity - rate * normal) / slidingMobility_;
    if (const double limit = coefficient_ * pressing; rubbing.squaredNorm() > square(limit)) {
        rubbing *= limit / rubbing.norm();
    }
    const Vec3 change = (pressing - normalImpulse_) * normal + rubbing - friction_;
    push(change);
    normalImpulse_ = pressing;
    friction_ = rubbing;
    return change.cwiseAbs().maxCoeff() * slidingMobility_;
}

// A dynamic rigid body's side of the work is booked in its own step, at its own velocities.
void NodeContact::finishKick(double step, Ledger& ledger) {
    gap += step * relativeVelocity().dot(normal);

    if (!bears()) {
        return;
    }
    const Vec3 pressing = normalImpulse_ * normal;
    Vec3 mean = Vec3::Zero();
    for (const auto& [body, node, weight] : nodes()) {
        mean += weight * body->meanVelocity(node);
        body->outerImpulse += weight * (pressing + friction_);
    }
    if (rigid != nullptr) {
        if (rigid->motion == Motion::Kinematic) {
            const Vec3 driven = rigid->body.velocity.at(arm);
            mean -= driven;
            ledger.book(Account::Drive, (pressing + friction_).dot(driven));
        }
        rigid->impulses.normal += {-pressing, -arm.cross(pressing)};
        rigid->impulses.friction += {-friction_, -arm.cross(friction_)};
        rigid->impulses.point += normalImpulse_ * arm;
        rigid->pressure += normalImpulse_;
    }
    ledger.book(Account::Impact, pressing.dot(mean));
    ledger.book(Account::Friction, friction_.dot(mean));
}

} // namespace polhode
