#include "physics/dynamics/soft_step/stride_contact.h"

#include "physics/dynamics/exact/arrival.h"

#include <algorithm>

namespace polhode {
namespace {

/// Gaps within this share of a body's size are level: soft contacts sag by about as much.
constexpr double levelShare = 2e-3;

/// The points of one manifold must agree about an impact, or a flat landing would end in a spin.
constexpr int impactSweeps = 8;

/// Slip under this (m/s) is what the sweeps leave of none, and static friction holds.
constexpr double creepSpeed = 1e-3;

} // namespace

void StrideContact::prepare(const Material& material, const WarmStart& last, double size,
                            double stride, double kick) {
    restitution_ = material.restitution;
    patchRadius_ = material.patchRadius;
    rollingFriction_ = material.rollingFriction;
    rollingDamping_ = material.rollingDamping;
    levelGap_ = levelShare * size;
    easing_ = last.startedInside && clearance() < -levelGap_;
    for (StridePoint& point : points) {
        point.leverA = point.armA.cross(point.normal);
        point.leverB = (point.armA + apart).cross(point.normal);
        point.impulse = point.gap < levelGap_ ? last.forceAt(point.feature) * kick : 0;
        point.unbooked = -point.impulse;
        point.startGap = point.gap;
    }
    placeFriction();
    if (easing_) {
        for (StridePoint& point : points) {
            point.easing = point.gap < 0 ? easedDistance(-point.gap, stride) : 0;
            point.gap = std::max(point.gap, 0.0);
        }
    }
    const Vec3 slip = slipOf(a->velocity, b->velocity);
    const bool resting = slip.head<2>().norm() + drillingArm_ * std::abs(slip.z()) < creepSpeed;
    coefficient_ = resting ? *material.staticFriction : material.friction;
    if (std::ranges::any_of(points, [](const StridePoint& point) { return point.impulse > 0; })) {
        const Vec3 torque = last.torque.cast<double>() * kick;
        friction_ = frame_.transpose() * last.friction.cast<double>() * kick;
        friction_.z() = drillingArm_ > 0 ? torque.dot(frame_.col(2)) : 0;
        if (rollingFriction_ + rollingDamping_ > 0) {
            rolling_ = perpendicularPart(torque, frame_.col(2));
        }
        unbookedFriction_ = -friction_;
        unbookedRolling_ = -rolling_;
    }
}

void StrideContact::pushNormal(const StridePoint& point, double impulse) const {
    a->velocity.linear += impulse * a->inverseMass.cwiseProduct(point.normal);
    a->velocity.angular += impulse * point.turnA;
    b->velocity.linear -= impulse * b->inverseMass.cwiseProduct(point.normal);
    b->velocity.angular -= impulse * point.turnB;
}

void StrideContact::warmStart(double scale) {
    // An impact's impulse is no guess at the next kick's.
    scale = struck_ ? 0 : scale;
    struck_ = false;
    for (StridePoint& point : points) {
        point.rebound = 0;
        if (point.impulse > 0) {
            point.unbooked += point.impulse;
            point.impulse *= scale;
            pushNormal(point, point.impulse);
        }
    }
    if (friction_.squaredNorm() > 0) {
        unbookedFriction_ += friction_;
        friction_ *= scale;
        pushFriction(friction_);
    }
    if (rolling_.squaredNorm() > 0) {
        unbookedRolling_ += rolling_;
        rolling_ *= scale;
        a->push(Vec3::Zero(), rolling_);
        b->push(Vec3::Zero(), -rolling_);
    }
}

// An open point is speculative: it may close its gap in the coming drift, and no more.
double StrideContact::solveNormals(const Pass& pass) {
    const Softness& soft = b->motion == Motion::Dynamic ? pass.contact : pass.sceneryContact;
    double load = 0;
    for (StridePoint& point : points) {
        const bool open = point.gap > 0;
        if (pass.relaxing && open && point.impulse == 0 && point.rebound == 0) {
            continue;
        }
        double bias =
            open ? point.gap / pass.step : std::max(soft.biasRate * point.gap, -maxPushSpeed);
        bias = point.rebound > 0 && pass.relaxing ? -point.rebound : bias;
        const double rigid =
            point.impulse - point.mass * (point.rate(a->velocity, b->velocity) + bias);
        const double impulse = std::max(0.0, open ? rigid : soft.share * rigid);
        if (impulse != point.impulse) {
            arriving_ = arriving_ || point.impulse == 0;
            pushNormal(point, impulse - point.impulse);
            point.impulse = impulse;
        }
        load += impulse;
    }
    return load;
}

// The drift will bring a speculative point exactly into touch, and the relaxing pass after it
// sends the point back at `restitution` times the speed that it came with.
void StrideContact::noteArrivals(const Pass& pass) {
    const auto approach = [&](const StridePoint& point) {
        return point.impulse > 0 ? -point.rate(a->relaxed, b->relaxed) : 0;
    };
    struck_ = std::ranges::any_of(
        points, [&](const StridePoint& point) { return approach(point) > pass.bounceSpeed; });
    for (int sweep = 1; struck_ && points.size() > 1 && sweep < impactSweeps; ++sweep) {
        solveNormals(pass);
    }
    unsigned loaded = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double speed = approach(points[i]);
        points[i].rebound = speed > pass.bounceSpeed ? restitution_ * speed : 0;
        loaded |= points[i].impulse > 0 ? 1U << i : 0;
    }
    if ((loaded & ~touching_) != 0) {
        pushFriction(-friction_);
        friction_.setZero();
        placeFriction();
    }
}

void StrideContact::solve(const Pass& pass) {
    arriving_ = false;
    double load = solveNormals(pass);
    if (arriving_ && !pass.relaxing) {
        noteArrivals(pass);
    }
    for (int sweep = 1; struck_ && sweep < (points.size() > 1 ? impactSweeps : 2); ++sweep) {
        solveFriction(load);
        load = solveNormals(pass);
    }
    solveFriction(load);
    if (rollingFriction_ + rollingDamping_ > 0 && rollingMobility_ > 0) {
        solveRolling(load);
    }
}

void StrideContact::book(Ledger& ledger) {
    const bool driven = b->motion == Motion::Kinematic;
    for (StridePoint& point : points) {
        if (const double impulse = point.impulse + point.unbooked; impulse != 0) {
            normalImpulse += impulse * point.normal;
            ledger.impact -= impulse * point.rate(a->mean, b->mean);
            ledger.drive -= driven ? impulse * point.rate({}, b->mean) : 0;
        }
        point.unbooked = -point.impulse;
    }
    const Vec3 friction = friction_ + unbookedFriction_;
    const Vec3 rolling = rolling_ + unbookedRolling_;
    unbookedFriction_ = -friction_;
    unbookedRolling_ = -rolling_;
    if (friction.squaredNorm() + rolling.squaredNorm() > 0) {
        const auto work = [&](const Spatial& ofA) {
            return friction.dot(slipOf(ofA, b->mean)) + rolling.dot(ofA.angular - b->mean.angular);
        };
        frictionImpulse += frame_.leftCols<2>() * friction.head<2>();
        ledger.friction -= work(a->mean);
        ledger.drive -= driven ? work({}) : 0;
    }
}

void StrideContact::follow() {
    for (StridePoint& point : points) {
        point.gap = (easing_ ? std::max(point.startGap, 0.0) : point.startGap) +
                    point.rate(a->moved, b->moved);
    }
    if (a->reweighed || b->reweighed) {
        weigh();
    }
}

void StrideContact::ease() {
    for (StridePoint& point : points) {
        const double wanted = point.easing > 0 ? point.easing : -std::max(point.gap, 0.0);
        const double change = point.mass * (wanted - point.rate(a->velocity, b->velocity));
        const double impulse = std::max(0.0, point.impulse + change);
        pushNormal(point, impulse - point.impulse);
        point.impulse = impulse;
    }
}

WarmStart StrideContact::remember(double kick) const {
    WarmStart memory{.key = key, .startedInside = easing_};
    for (const StridePoint& point : points) {
        memory.add(point.feature, point.impulse / kick);
    }
    memory.friction = (frame_.leftCols<2>() * friction_.head<2>() / kick).cast<float>();
    memory.torque = ((friction_.z() * frame_.col(2) + rolling_) / kick).cast<float>();
    return memory;
}

double StrideContact::clearance() const {
    double least = infinity;
    for (const StridePoint& point : points) {
        least = std::min(least, point.gap + (easing_ ? std::min(point.startGap, 0.0) : 0));
    }
    return least;
}

double StrideContact::slip() const {
    const bool loaded =
        std::ranges::any_of(points, [](const StridePoint& point) { return point.impulse > 0; });
    return loaded ? slipOf(a->velocity, b->velocity).head<2>().norm() : 0;
}

} // namespace polhode
