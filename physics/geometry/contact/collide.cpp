#include "physics/geometry/contact/collide.h"

#include "physics/geometry/contact/ball_pair.h"
#include "physics/geometry/contact/solid_contact.h"

namespace polhode {
namespace {

template <class Geometry>
constexpr bool isSolid = std::is_constructible_v<decltype(Solid::geometry), const Geometry*>;

void collideBalls(const Collider& a, const Transform& bodyA, const Collider& b,
                  const Transform& bodyB, double margin, Manifold& manifold) {
    const Vec3 centre = bodyB.toWorld(b.placement.toWorld(b.bounds.center()));
    const BallPair pair(bodyA.toWorld(a.placement.toWorld(a.bounds.center())) - centre, a.size,
                        b.size);
    const double gap = pair.gap;
    manifold.clearance = gap;
    if (gap <= margin) {
        const Vec3 normal = pair.normal();
        manifold.add({centre + (b.size + gap / 2) * normal, normal, gap, 0});
    }
}

/// Works in b's frame. `sign` is -1 if the caller's pair is the other way round.
void collideInFrame(const Collider& a, const Transform& bodyA, const Collider& b,
                    const Transform& bodyB, double margin, double sign, Precision precision,
                    Manifold& manifold) {
    const Transform frame = bodyB * b.placement;
    Solid solid = solidOf(a, (bodyA * a.placement).within(frame));
    solid.precision = precision;
    std::visit(
        [&]<class Geometry>(const Geometry& geometry) {
            if constexpr (isSolid<Geometry>) {
                manifold.axis = frame.directionToLocal(manifold.axis);
                collideSolids(solid, solidOf(b, {}), margin, manifold);
                manifold.axis = frame.rotation * manifold.axis;
            } else {
                manifold.axis.setZero();
                collideHollow(solid, geometry, margin, manifold);
            }
        },
        b.geometry);
    for (ContactPoint& point : manifold.points()) {
        point.position = frame.toWorld(point.position);
        point.normal = sign * (frame.rotation * point.normal);
        point.spoke = frame.rotation * point.spoke;
    }
}

} // namespace

Solid solidOf(const Collider& collider, const Transform& place) {
    Solid solid{{}, place, place.toWorld(collider.bounds.center()), collider.size};
    std::visit(
        [&]<class Geometry>(const Geometry& geometry) {
            if constexpr (isSolid<Geometry>) {
                solid.geometry = &geometry;
            }
        },
        collider.geometry);
    return solid;
}

void collide(const Collider& a, const Transform& bodyA, const Collider& b, const Transform& bodyB,
             double margin, Manifold& manifold, Precision precision) {
    manifold.clear();
    if (!canMeet(a, b)) {
        return;
    }
    if (a.isBall() && b.isBall()) {
        collideBalls(a, bodyA, b, bodyB, margin, manifold);
    } else if (a.isConvex()) {
        collideInFrame(a, bodyA, b, bodyB, margin, 1, precision, manifold);
    } else {
        collideInFrame(b, bodyB, a, bodyA, margin, -1, precision, manifold);
    }
}

} // namespace polhode
