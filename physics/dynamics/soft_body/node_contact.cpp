#include "physics/dynamics/soft_body/node_contact.h"

#include "physics/dynamics/model/tolerances.h"
#include "physics/dynamics/soft_body/proximity.h"

#include <algorithm>

namespace polhode {
namespace {

/// Overlap is pushed out by a factor e in this time (s), and no faster than this (m/s), with at
/// most the force that gives a node this acceleration (m/s^2).
constexpr double nodePushOutTime = 2e-3;
constexpr double nodePushOutSpeed = 0.05;
constexpr double pushOutAcceleration = 40;

/// Against a greater load, pushing out does work and may throw a rigid body clear. So it is slower
/// by this factor, and its force is that for the whole island. Without any limit, nodes that have
/// no room would be pushed ever harder.
constexpr double loadedPushOutShare = 0.1;

/// Rigid contacts do not settle how they share a body's load, and a clamp might pinch a strip at
/// one node, about which it could turn. So each gives by this much (m) under their mean force, and
/// in proportion up to this multiple of that.
constexpr double surfaceGive = 4e-6;
constexpr double deepestGiveFactor = 5;

/// Under this slip (m/s), static friction applies.
constexpr double nodeCreepSpeed = 1e-3;

/// The sweeps leave less than this closing speed (m/s), unless the contacts contradict each other.
constexpr double crushSpeed = 1e-3;

/// A direction with less than this share of the nodes' mobility is one that is locked.
constexpr double lockedMobilityShare = 1e-3;

} // namespace

void NodeContact::findMobilities() {
    normalMobility_ = 0;
    slidingMobility_ = 0;
    for (const auto& [body, node, weight] : nodes()) {
        const double mobility = square(weight) * body->model->inverseMass[node];
        slidingMobility_ += mobility;
        normalMobility_ += mobility * body->model->freePart(normal).squaredNorm();
    }
    const auto addRigid = [this](const SolverBody& body, const Vec3& lever) {
        const auto turning = [&](const Vec3& direction) {
            const Vec3 torque = lever.cross(direction);
            return torque.dot(body.inverseInertia * torque);
        };
        const Vec3 tangent = normal.unitOrthogonal();
        normalMobility_ += normal.cwiseAbs2().dot(body.inverseMass) + turning(normal);
        slidingMobility_ +=
            body.inverseMass.x() + turning(tangent) + turning(normal.cross(tangent));
    };
    if (rigid != nullptr && rigid->body.dynamic) {
        addRigid(rigid->body, arm);
    }
    if (resting != nullptr) {
        addRigid(resting->body, restingArm());
    }
}

bool NodeContact::prepare(const Material& material) {
    findMobilities();
    coefficient = material.friction;
    if (*material.staticFriction != coefficient &&
        perpendicularPart(relativeVelocity(), normal).norm() < nodeCreepSpeed) {
        coefficient = *material.staticFriction;
    }
    return normalMobility_ > lockedMobilityShare * slidingMobility_;
}

void NodeContact::followBall(double elapsed) {
    const Transform place = rigid->placeAfter(elapsed);
    const auto at = [&](int k) { return shares[k].body->position(shares[k].node); };
    const Proximity nearest =
        nodeToFace({place.toWorld(ball->center), at(0), at(1), at(count - 1)});
    NodeContact moved = *this;
    moved.shares[0].weight = -nearest.weights[1];
    moved.shares[1].weight = -nearest.weights[2] - (count == 2 ? nearest.weights[3] : 0);
    moved.shares[2].weight = -nearest.weights[3];
    moved.normal = -nearest.offset.normalized();
    moved.arm = place.rotation * ball->center + ball->radius * moved.normal;
    moved.gap = nearest.offset.norm() - ball->reach;
    moved.findMobilities();
    if (moved.normalMobility_ > lockedMobilityShare * moved.slidingMobility_) {
        *this = moved;
    }
}

void NodeContact::warmStart(const Vec3& force) {
    if (gap <= closedNodeGap) {
        force_ = force;
    }
}

Vec3 NodeContact::relativeVelocity() const {
    Vec3 velocity = rigid != nullptr ? Vec3(-rigid->body.velocity.at(arm)) : Vec3::Zero();
    for (const auto& [body, node, weight] : nodes()) {
        velocity += weight * body->velocity(node);
    }
    if (resting != nullptr) {
        velocity += resting->body.velocity.at(restingArm());
    }
    return velocity;
}

Vec3 NodeContact::velocityBeforeKick() const {
    Vec3 velocity = rigid != nullptr ? Vec3(-rigid->beforeKick.at(arm)) : Vec3::Zero();
    for (const auto& [body, node, weight] : nodes()) {
        velocity += weight * body->velocityBeforeKick(node);
    }
    if (resting != nullptr) {
        velocity += resting->beforeKick.at(restingArm());
    }
    return velocity;
}

bool NodeContact::stopsABlow() const {
    return bears() && normal.dot(relativeVelocity() - velocityBeforeKick()) > blowSpeed;
}

void NodeContact::push(const Vec3& impulse) const {
    for (const auto& [body, node, weight] : nodes()) {
        body->push(node, weight * body->model->freePart(impulse));
    }
    if (rigid != nullptr) {
        rigid->body.push(-impulse, -arm.cross(impulse));
    }
    if (resting != nullptr) {
        resting->body.push(impulse, restingArm().cross(impulse));
    }
}

NormalLaw NodeContact::lawFor(const NodeKick& kick) const {
    if (kick.step == 0) {
        return {.slack = gap > closedNodeGap ? infinity : 0};
    }
    // A support's overlap is for the rigid bodies' own step to push out.
    if (gap > 0 || resting != nullptr) {
        const double closing = std::max(gap, 0.0) / kick.step;
        return {.slack = closing, .target = -closing};
    }
    const double strongest = kick.length * pushOutAcceleration * kick.mass;
    const double speed =
        std::clamp((-gap - allowedOverlap) / nodePushOutTime, 0.0, nodePushOutSpeed);
    if (rigid != nullptr && rigid->crowded) { // the push must also bear the bodies beyond it
        return {.target = speed, .mostPush = strongest};
    }
    if (rigid != nullptr && rigid->meanForce > 0 && -gap < deepestGiveFactor * surfaceGive) {
        const double rate = loadedPushOutShare / nodePushOutTime;
        return {.slack = rate * deepestGiveFactor * surfaceGive,
                .target = -rate * gap,
                .compliance = rate * surfaceGive / (kick.length * rigid->meanForce),
                .mostPush = strongest + kick.length * deepestGiveFactor * rigid->meanForce};
    }
    const double ofNode = pushOutAcceleration * shares[0].body->model->mass[shares[0].node];
    if (force_.dot(normal) > 2 * ofNode) {
        return {.target = loadedPushOutShare * speed, .mostPush = strongest};
    }
    return {.target = speed, .mostPush = kick.length * ofNode};
}

void NodeContact::beginKick(const NodeKick& kick) {
    law = lawFor(kick);
    struck = false;
    normalImpulse = 0;
    friction.setZero();
    if (const double pressing = force_.dot(normal); pressing > 0 && law.slack < infinity) {
        setImpulses(kick.length * pressing, kick.length * (force_ - pressing * normal));
    }
}

Vec3 NodeContact::setImpulses(double pressing, const Vec3& rubbing) {
    Vec3 change = (pressing - normalImpulse) * normal + rubbing - friction;
    push(change);
    normalImpulse = pressing;
    friction = rubbing;
    return change;
}

double NodeContact::relax() {
    const Vec3 velocity = relativeVelocity();
    const double rate = velocity.dot(normal);
    const double pressing = law.respond(normalImpulse, rate, 1 / normalMobility_).impulse;
    if (pressing == 0 && !acts()) {
        return 0;
    }
    Vec3 rubbing = friction - (velocity - rate * normal) / slidingMobility_;
    if (const double limit = coefficient * pressing; rubbing.squaredNorm() > square(limit)) {
        rubbing *= limit / rubbing.norm();
    }
    return setImpulses(pressing, rubbing).cwiseAbs().maxCoeff() * slidingMobility_;
}

bool NodeContact::isUnmet() const {
    return relativeVelocity().dot(normal) + law.slack < -crushSpeed;
}

void NodeContact::stopClosing() {
    if (isUnmet()) {
        const double excess = -relativeVelocity().dot(normal) - law.slack;
        setImpulses(normalImpulse + excess / normalMobility_, friction);
    }
}

void NodeContact::finishKick(const NodeKick& kick, Ledger& ledger) {
    const Vec3 after = relativeVelocity();
    gap += kick.step * after.dot(normal);
    if (!acts()) {
        force_.setZero();
        return;
    }
    hasBorne = true;
    const Vec3 before = velocityBeforeKick();
    const Vec3 pressing = normalImpulse * normal;
    const bool blow = struck || normal.dot(after - before) > blowSpeed;
    if (!blow || normalImpulse < kick.length * force_.dot(normal)) {
        force_ = (pressing + friction) / kick.length;
    }
    if (resting != nullptr) {
        return; // the rigid bodies' own step books it
    }
    for (const auto& [body, node, weight] : nodes()) {
        body->outerImpulse += weight * (pressing + friction);
    }
    if (rigid != nullptr) {
        if (rigid->motion == Motion::Kinematic) {
            ledger.book(Account::Drive, (pressing + friction).dot(rigid->start.at(arm)));
        }
        rigid->impulses.normal += {-pressing, -arm.cross(pressing)};
        rigid->impulses.friction += {-friction, -arm.cross(friction)};
        rigid->impulses.point += normalImpulse * arm;
        rigid->pressure += normalImpulse;
    }
    ledger.book(Account::Impact, pressing.dot(before + after) / 2);
    ledger.book(Account::Friction, friction.dot(before + after) / 2);
}

} // namespace polhode
