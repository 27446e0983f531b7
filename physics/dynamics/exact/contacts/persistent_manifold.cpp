#include "physics/dynamics/exact/contacts/persistent_manifold.h"

#include <algorithm>

namespace polhode {

PersistentManifold::PersistentManifold(const Manifold& found, const Transform& placeA,
                                       const Transform& placeB, double reach, double reuseDistance)
    : relative_(placeA.within(placeB)), reach_(reach), reuseDistance_(reuseDistance),
      local_(found) {
    for (ContactPoint& point : local_.points()) {
        point.position = placeA.toLocal(point.position);
        point.spoke = placeA.rotation.transpose() * point.spoke;
        point.normal = placeB.rotation.transpose() * point.normal;
    }
}

bool PersistentManifold::follow(const Transform& placeA, const Transform& placeB, double radius,
                                double margin, Manifold& manifold) const {
    const Transform relative = placeA.within(placeB);
    const Vec3 shift = relative.position - relative_.position;
    const Mat3 turn = relative.rotation - relative_.rotation;
    if (shift.norm() + turn.norm() * radius > std::min(reuseDistance_, reach_ - margin)) {
        return false;
    }
    manifold = local_;
    manifold.clearance = infinity;
    for (ContactPoint& point : manifold.points()) {
        point.gap += point.normal.dot(shift + turn * point.position);
        point.position = placeA.toWorld(point.position);
        point.spoke = placeA.rotation * point.spoke;
        point.normal = placeB.rotation * point.normal;
        manifold.clearance = std::min(manifold.clearance, point.gap);
    }
    return true;
}

} // namespace polhode
