#include "physics/dynamics/exact/contacts/persistent_manifold.h"

#include <algorithm>
#include <utility>

namespace polhode {

namespace {

/// The rigid motion that takes a body from one place to another.
Transform motionBetween(const Transform& from, const Transform& to) {
    const Mat3 turn = to.rotation * from.rotation.transpose();
    return {turn, to.position - turn * from.position};
}

} // namespace

PersistentManifold::PersistentManifold(const Manifold& found, Transform placeA, Transform placeB,
                                       double reach)
    : placeA_(std::move(placeA)), placeB_(std::move(placeB)), reach_(reach), found_(found) {}

bool PersistentManifold::follow(const Transform& placeA, const Transform& placeB, double radius,
                                double reuseDistance, double margin, Manifold& manifold) const {
    const double allowed = std::min(reuseDistance, reach_ - margin);
    if ((allowed >= 0 || reuseDistance == 0) && placeA == placeA_ && placeB == placeB_) {
        manifold = found_;
        return true;
    }
    if (allowed <= 0) {
        return false;
    }
    const Transform ofA = motionBetween(placeA_, placeA);
    const Transform ofB = motionBetween(placeB_, placeB);
    const Vec3 shift = placeA.position - ofB.toWorld(placeA_.position);
    const Mat3 turn = ofA.rotation - ofB.rotation;
    if (shift.norm() + turn.norm() * radius > allowed) {
        return false;
    }
    manifold = found_;
    manifold.clearance = infinity;
    for (ContactPoint& point : manifold.points()) {
        const Vec3 arm = point.position - placeA_.position;
        point.normal = ofB.rotation * point.normal;
        point.gap += point.normal.dot(shift + turn * arm);
        point.position = placeA.position + ofA.rotation * arm;
        if (!point.spoke.isZero(0)) {
            point.spoke = ofA.rotation * point.spoke;
        }
        manifold.clearance = std::min(manifold.clearance, point.gap);
    }
    return true;
}

} // namespace polhode
