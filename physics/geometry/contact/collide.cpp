#include "physics/geometry/contact/collide.h"

#include "physics/geometry/contact/ball_pair.h"
#include "physics/geometry/contact/nearest.h"
#include "physics/geometry/contact/patch_contact.h"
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

/// The ways in which a collider can be the first of a pair. The higher of the two goes first.
enum class Role { Surface, Skirt, Solid, Patch };

Role roleOf(const Collider& collider) {
    if (collider.isConvex()) {
        return Role::Solid;
    }
    if (collider.isPatch()) {
        return Role::Patch;
    }
    return std::holds_alternative<Skirt>(collider.geometry) ? Role::Skirt : Role::Surface;
}

/// The solid of a skirt may be hollow, so a contact with it counts only on the real surface, and
/// only while the overlap is too shallow to have crossed the walls.
void keepRealContacts(const Collider& a, const Transform& place, const Collider& b,
                      Manifold& manifold) {
    const auto* skirt = std::get_if<Skirt>(&a.geometry);
    // All is solid behind a floor, so any point of a skirt that is there has truly sunk in.
    if (skirt == nullptr || std::holds_alternative<Plane>(b.geometry) ||
        std::holds_alternative<BowlFloor>(b.geometry)) {
        return;
    }
    // A band meets only the solid's rims, which are all real.
    const bool onRims = std::holds_alternative<Band>(b.geometry);
    manifold.keepIf([&](const ContactPoint& point) {
        return point.gap > -(a.halfThickness + b.halfThickness) &&
               (onRims || skirt->admits(place.toLocal(point.position),
                                        place.directionToLocal(-point.normal), point.gap));
    });
}

/// A lower bound on how far a skirt's solid overlaps another skirt's, or a lip. At any point, the
/// signed distances to two convex solids add up to at least their gap.
double leastOverlap(const Solid& skirt, const Collider& other) {
    if (const auto* lip = std::get_if<Lip>(&other.geometry)) {
        return -nearestOn(skirt, lipPoint(*lip, (lip->from + lip->to) / 2)).distance;
    }
    double most = -infinity;
    if (std::holds_alternative<Skirt>(other.geometry)) {
        const Solid second = solidOf(other, {});
        for (const double share : {0.0, 0.5, 1.0}) {
            const Vec3 point = skirt.centre + share * (second.centre - skirt.centre);
            most = std::max(most,
                            -nearestOn(skirt, point).distance - nearestOn(second, point).distance);
        }
    }
    return most;
}

/// Most colliders lie along their body's axes, and most scenery along the world's.
bool isTurned(const Transform& place) {
    const Mat3& r = place.rotation;
    return r.trace() != 3 || r(0, 1) != 0 || r(0, 2) != 0 || r(1, 2) != 0;
}

/// Works in b's frame. `sign` is -1 if the caller's pair is the other way round.
void collideInFrame(const Collider& a, const Transform& bodyA, const Collider& b,
                    const Transform& bodyB, double margin, double sign, Precision precision,
                    Manifold& manifold) {
    const Transform frame = frameOf(b, bodyB);
    Transform place = frameOf(a, bodyA);
    if (isTurned(frame)) {
        place = place.within(frame);
    } else {
        place.position -= frame.position;
    }
    if (a.isPatch()) {
        collidePatch(a, place, b, margin, precision, manifold);
        manifold.axis = sign * (frame.rotation * manifold.axis);
    } else {
        Solid solid = solidOf(a, place);
        solid.precision = precision;
        // Pieces that overlap by more than their walls lie one within the hollow of the other. They
        // do not touch, so the costly search for the depth is skipped.
        if (roleOf(a) == Role::Skirt) {
            const double beyond = leastOverlap(solid, b) - a.halfThickness - b.halfThickness;
            if (beyond > 0) {
                manifold.clearance = beyond;
                return;
            }
        }
        manifold.axis = sign * frame.directionToLocal(manifold.axis);
        collideSolidWith(solid, b, margin, manifold);
        keepRealContacts(a, place, b, manifold);
        manifold.axis = b.isConvex() ? Vec3(sign * (frame.rotation * manifold.axis)) : Vec3::Zero();
    }
    for (ContactPoint& point : manifold.points()) {
        if (isTurned(frame)) {
            point.position = frame.rotation * point.position;
            point.normal = frame.rotation * point.normal;
            point.spoke = frame.rotation * point.spoke;
        }
        point.position += frame.position;
        point.normal *= sign;
    }
}

} // namespace

Transform frameOf(const Collider& collider, const Transform& body) {
    const Transform& own = collider.placement;
    return isTurned(own) ? body * own : Transform{body.rotation, body.toWorld(own.position)};
}

Solid solidOf(const Collider& collider, const Transform& place) {
    const auto geometry = std::visit(
        []<class Geometry>(const Geometry& own) -> decltype(Solid::geometry) {
            if constexpr (isSolid<Geometry>) {
                return &own;
            } else if constexpr (std::is_same_v<Geometry, Skirt>) {
                return &own.solid;
            } else {
                return {};
            }
        },
        collider.geometry);
    return {geometry, place, place.toWorld(collider.bounds.center()), collider.size};
}

double reachAlong(const Collider& collider, const Vec3& direction) {
    const Vec3 local = collider.placement.directionToLocal(direction);
    const double offset = direction.dot(collider.placement.position);
    return std::visit(
        [&]<class Geometry>(const Geometry& geometry) {
            if constexpr (isSolid<Geometry>) {
                return offset + local.dot(support(geometry, local));
            }
            return infinity;
        },
        collider.geometry);
}

void collideSolidWith(const Solid& solid, const Collider& collider, double margin,
                      Manifold& manifold) {
    std::visit(
        [&]<class Geometry>(const Geometry& geometry) {
            if constexpr (isSolid<Geometry>) {
                collideSolids(solid, solidOf(collider, {}), margin, manifold);
            } else if constexpr (!std::is_same_v<Geometry, MeshPatch>) {
                manifold.axis.setZero();
                collideHollow(solid, geometry, margin, manifold);
            }
        },
        collider.geometry);
}

void collide(const Collider& a, const Transform& bodyA, const Collider& b, const Transform& bodyB,
             double margin, Manifold& manifold, Precision precision) {
    manifold.clear();
    if (a.isBall() && b.isBall()) {
        collideBalls(a, bodyA, b, bodyB, margin, manifold);
    } else if (a.isConvex() && b.isConvex() && (a.isBall() || b.isBall())) {
        // Only a ball's centre is measured, so no common frame is needed.
        collideSolids(solidOf(a, frameOf(a, bodyA)), solidOf(b, frameOf(b, bodyB)), margin,
                      manifold);
    } else if (roleOf(a) < roleOf(b)) {
        collideInFrame(b, bodyB, a, bodyA, margin, -1, precision, manifold);
    } else if (roleOf(a) != Role::Surface) {
        // Two flat or hollow surfaces can touch only at their edges, which are pieces of their own.
        collideInFrame(a, bodyA, b, bodyB, margin, 1, precision, manifold);
    }
}

} // namespace polhode
