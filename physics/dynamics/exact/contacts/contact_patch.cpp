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
void Contact::placeBlock() {
    const Manifold& manifold = now();
    const double lowest = std::ranges::min(manifold.points(), {}, &ContactPoint::gap).gap;
    Vec3 normal = Vec3::Zero();
    centroid_.setZero();
    touching_.reset();
    bool round = true;
    for (int i = 0; i < manifold.size(); ++i) {
        if (manifold[i].gap <= std::max(lowest, 0.0) + closedGap) {
            touching_.set(i);
            centroid_ += manifold[i].position;
            normal += manifold[i].normal;
            round = round && manifold[i].spoke.squaredNorm() > 0;
        }
    }
    const auto count = static_cast<double>(touching_.count());
    Vec3 offset = Vec3::Zero();
    spread_ = 0;
    isFace_ = count > 1 && normal.norm() > faceCoherence * count;
    patchRadius_ = material.patchRadius;
    if (count > 1) {
        centroid_ /= count;
        normal = normal.squaredNorm() > 0.25 ? Vec3(normal.normalized()) : manifold[0].normal;
        for (int i = 0; i < manifold.size(); ++i) {
            spread_ += touching_[i] ? (manifold[i].position - centroid_).squaredNorm() / count : 0;
        }
        spread_ = std::sqrt(spread_);
        offset = perpendicularPart(memory.pressureOffset, normal);
        const double shift = offset.norm();
        offset *= shift > negligibleOffset * spread_ ? std::min(1.0, spread_ / shift) : 0;
        const double factor = round && count > 2 ? 1 : corneredFaceFactor;
        patchRadius_ =
            std::sqrt(square(material.patchRadius) +
                      square(factor) * std::max(0.0, square(spread_) - offset.squaredNorm()));
    } else {
        memory.pressureOffset.setZero();
    }
    block.a = a->solver;
    block.b = b->solver;
    block.place(centroid_ + offset, normal, centers_[0], centers_[1]);
    placed_ = true;
}

void Contact::openBlock(PointSet points) {
    if (placed_ && points == opened_) {
        block.clearImpulses();
        return;
    }
    if (!placed_) {
        placeBlock();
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
