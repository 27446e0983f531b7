#include "physics/dynamics/exact/contacts/contact.h"
#include "physics/dynamics/model/tolerances.h"
#include "physics/dynamics/solver/patch_friction.h"

#include <algorithm>

namespace polhode {

// The part of `Contact` that places its patch of friction, and fills its `ContactBlock`.

namespace {

/// A centre of pressure this close to the centroid, as a share of the spread, is taken to be on it.
constexpr double negligibleOffset = 0.1;

/// The upper limit on `ContactBlock::strictness`.
constexpr double maxStrictness = 1000;

/// Points whose unit normals have a shorter mean than this, which is cos 2.5 deg, lie in a groove.
constexpr double faceCoherence = 0.999;

} // namespace

// Friction acts at the centroid of the touching points plus an offset that lags the centre of
// pressure. At the centre of pressure itself it would shake a flat tip off its face.
std::pair<Vec3, Vec3> Contact::findPatch() {
    const auto points = now().points();
    const ContactPoint& lowest = *std::ranges::min_element(points, {}, &ContactPoint::gap);
    const double touchingGap = std::max(lowest.gap, 0.0) + closedGap;
    // Sums over the touching points, about the lowest.
    Vec3 normal = Vec3::Zero();
    Vec3 sum = Vec3::Zero();
    double squares = 0;
    int count = 0;
    bool round = true;
    touching_.reset();
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (points[i].gap <= touchingGap) {
            const Vec3 from = points[i].position - lowest.position;
            touching_[i] = true;
            normal += points[i].normal;
            sum += from;
            squares += from.squaredNorm();
            round = round && !points[i].spoke.isZero(0);
            ++count;
        }
    }
    if (count == 1) {
        centroid_ = lowest.position;
        spread_ = 0;
        isFace_ = false;
        patchRadius_ = material.patchRadius;
        memory.pressureOffset.setZero();
        memory.frictionArm = armOnA(centroid_);
        return {centroid_, normal};
    }
    const double share = 1.0 / count;
    const double spreadSquared = std::max(share * squares - square(share) * sum.squaredNorm(), 0.0);
    const double normalSquared = normal.squaredNorm();
    centroid_ = lowest.position + share * sum;
    spread_ = std::sqrt(spreadSquared);
    isFace_ = normalSquared > square(faceCoherence * count);
    normal = normalSquared > 0.25 ? Vec3(1 / std::sqrt(normalSquared) * normal) : points[0].normal;

    Vec3 offset = perpendicularPart(memory.pressureOffset, normal);
    if (const double squared = offset.squaredNorm(); squared > spreadSquared) {
        offset *= spread_ / std::sqrt(squared);
    } else if (squared <= square(negligibleOffset) * spreadSquared) {
        offset.setZero();
    }
    const double factor = round && count > 2 ? 1 : corneredFaceFactor;
    patchRadius_ = std::sqrt(square(material.patchRadius) +
                             square(factor) * std::max(0.0, spreadSquared - offset.squaredNorm()));

    // The same friction, about its new point. Otherwise the warm start would twist the bodies.
    const Vec3 arm = armOnA(centroid_ + offset);
    const Vec3 lever = normal.cross(arm - std::exchange(memory.frictionArm, arm).value_or(arm));
    for (Spatial& friction : memory.friction) {
        friction.angular -= lever.dot(friction.linear) * normal;
    }
    return {centroid_ + offset, normal};
}

void Contact::openBlock(PointSet points) {
    if (placed_ && points == opened_) {
        block.clearImpulses();
        return;
    }
    if (!placed_) {
        const auto [point, normal] = findPatch();
        block.a = a->solver;
        block.b = b->solver;
        block.place(point, normal, centers_[0], centers_[1]);
        placed_ = true;
    }
    opened_ = points;
    block.clear();
    for (int i = 0; i < now().size(); ++i) {
        if (points[i]) {
            block.addRow(now()[i], i);
        }
    }
    if (isFace_ && spread_ > seamTolerance) {
        const Mat6& mobility = block.mobility();
        const double rocking = std::max(mobility(3, 3), mobility(4, 4)) * square(spread_);
        block.strictness =
            rocking > 0 ? std::clamp(mobility(5, 5) / rocking, 1.0, maxStrictness) : 1;
    }
}

double Contact::slipSpeed(const Vec6& twist) const {
    return twist.head<2>().norm() + patchRadius_ * std::abs(twist[2]);
}

void Contact::setSliding(const Vec6& twist, double leastSlip) {
    FrictionAxes axes =
        resting ? FrictionAxes{}
                : patchFriction(twist.head<2>().norm(), patchRadius_ * std::abs(twist[2]));
    if (leastSlip > 0 && slipSpeed(twist) < leastSlip) {
        const double share = slipSpeed(twist) / leastSlip;
        axes = {std::lerp(FrictionAxes{}.sliding, axes.sliding, share),
                std::lerp(FrictionAxes{}.drilling, axes.drilling, share)};
    }
    const double mu = resting ? *material.staticFriction : material.friction;
    const double sliding = patchRadius_ > 0 ? axes.sliding : 1;
    block.sliding.axes = mu * Vec3(sliding, sliding, patchRadius_ * axes.drilling);
}

void Contact::setFriction(const Vec6& twist) {
    setSliding(twist);
    block.rolling.axes.setConstant(material.rollingFriction +
                                   material.rollingDamping * twist.segment<2>(3).norm());
}

void Contact::pushAsRemembered(double duration) {
    const auto impulseAt = [&](int i) {
        return now()[i].gap <= closedGap ? duration * memory.points[i].force[1] : 0;
    };
    double load = 0;
    for (int i = 0; i < now().size(); ++i) {
        load += impulseAt(i);
    }
    if (load <= 0) {
        return;
    }
    const auto [point, normal] = findPatch();
    resting = true;
    setFriction(Vec6::Zero());
    const Spatial last = duration * memory.friction[1];
    const Vec3 along = perpendicularPart(last.linear, normal);
    const Vec3 about = perpendicularPart(last.angular, normal);
    const double drilling = block.sliding.axes[2] > 0 ? last.angular.dot(normal) : 0;
    const double sliding = block.sliding.admittedShare({along.norm(), 0, drilling}, load);
    Spatial wrench{sliding * along,
                   sliding * drilling * normal +
                       block.rolling.admittedShare({about.norm(), 0}, load) * about};
    const Vec3 frictionPerLoad = wrench.linear / load;
    for (int i = 0; i < now().size(); ++i) {
        const Vec3 impulse = impulseAt(i) * now()[i].normal;
        wrench += {impulse, (now()[i].position - point).cross(impulse)};
        tallyPoint(i, impulseAt(i), frictionPerLoad);
    }
    a->solver->push(wrench.linear, wrench.angular + (point - centers_[0]).cross(wrench.linear));
    b->solver->push(-wrench.linear, -wrench.angular - (point - centers_[1]).cross(wrench.linear));
}

void Contact::followPressure() {
    const double load = block.load();
    if (spread_ <= 0 || load <= 0) {
        return;
    }
    Vec3 pressure = Vec3::Zero();
    for (const NormalRow& row : block.rows()) {
        pressure += row.impulse / load * (now()[row.point].position - centroid_);
    }
    // Moving the friction by x shifts the centre of pressure by up to `gain` x, at right angles.
    double height = 0;
    for (std::size_t i = 0; const Mover* body : {a, b}) {
        const double above = std::abs((centers_[i++] - centroid_).dot(block.normal()));
        height = body->isDynamic() ? std::max(height, above) : height;
    }
    const double gain = material.friction * height / spread_;
    memory.pressureOffset += (pressure - memory.pressureOffset) / (1 + square(gain));
}

} // namespace polhode
