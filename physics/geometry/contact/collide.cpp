#include "physics/geometry/contact/collide.h"

#include "physics/geometry/contact/ball_pair.h"
#include "physics/geometry/contact/nearest.h"
#include "physics/geometry/contact/patch_contact.h"
#include "physics/geometry/contact/solid_contact.h"

namespace polhode {
namespace {

template <class Geometry>
constexpr bool isSolid = std::is_constructible_v<decltype(Solid::geometry), const Geometry*>;

/// The middle of a collider's bounds. Most often that is its body's centre of mass.
Vec3 middleOf(const Collider& collider, const Transform& body) {
    const Vec3 middle = collider.bounds.center();
    return middle.isZero(0) && collider.placement.position.isZero(0)
               ? body.position
               : body.toWorld(collider.placement.toWorld(middle));
}

void collideBalls(const Collider& a, const Transform& bodyA, const Collider& b,
                  const Transform& bodyB, double margin, Manifold& manifold) {
    const Vec3 centre = middleOf(b, bodyB);
    const BallPair pair(middleOf(a, bodyA) - centre, a.size, b.size);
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

decltype(Solid::geometry) solidGeometryOf(const Collider& collider) {
    return std::visit(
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
}

/// A collider of a body that is turned by `rotation`, and lies at `position`.
Solid solidOfBody(const Collider& collider, const Mat3& rotation, const Vec3& position,
                  Precision precision) {
    Solid solid{
        solidGeometryOf(collider), {rotation, position}, position, collider.size, precision};
    if (const Vec3& offset = collider.placement.position; !offset.isZero(0)) {
        solid.centre = solid.place.position += rotation * offset;
    }
    if (isTurned(collider.placement)) {
        solid.place.rotation = rotation * collider.placement.rotation;
    }
    if (const Vec3 middle = collider.bounds.center(); !middle.isZero(0)) {
        solid.centre += solid.place.rotation * middle;
    }
    return solid;
}

/// Works along the world's axes, but from b's body, so that no digits are lost far from the origin.
void collideConvex(const Collider& a, const Transform& bodyA, const Collider& b,
                   const Transform& bodyB, double margin, Precision precision, Manifold& manifold) {
    collideSolids(solidOfBody(a, bodyA.rotation, bodyA.position - bodyB.position, precision),
                  solidOfBody(b, bodyB.rotation, Vec3::Zero(), precision), margin, manifold);
    for (ContactPoint& point : manifold.points()) {
        point.position += bodyB.position;
    }
}

/// A solid or a skirt against a surface, in the frame of that.
void collideWithSurface(const Collider& a, const Solid& solid, const Collider& b, double margin,
                        Manifold& manifold) {
    // Pieces that overlap by more than their walls lie one within the hollow of the other. They do
    // not touch, so the costly search for the depth is skipped.
    if (roleOf(a) == Role::Skirt) {
        const double beyond = leastOverlap(solid, b) - a.halfThickness - b.halfThickness;
        if (beyond > 0) {
            manifold.clearance = beyond;
            return;
        }
    }
    collideSolidWith(solid, b, margin, manifold);
    keepRealContacts(a, solid.place, b, manifold);
}

/// Works in b's frame. `sign` is -1 if the caller's pair is the other way round.
void collideInFrame(const Collider& a, const Transform& bodyA, const Collider& b,
                    const Transform& bodyB, double margin, double sign, Precision precision,
                    Manifold& manifold) {
    const Transform frame = frameOf(b, bodyB);
    const bool turned = isTurned(frame);
    const Transform body =
        turned ? bodyA.within(frame) : Transform{bodyA.rotation, bodyA.position - frame.position};
    if (a.isPatch()) {
        collidePatch(a, frameOf(a, body), b, margin, precision, manifold);
        manifold.axis = sign * (frame.rotation * manifold.axis);
    } else {
        collideWithSurface(a, solidOfBody(a, body.rotation, body.position, precision), b, margin,
                           manifold);
        manifold.axis.setZero();
    }
    for (ContactPoint& point : manifold.points()) {
        if (turned) {
            point.position = frame.rotation * point.position;
            point.normal = frame.rotation * point.normal;
            point.spoke = frame.rotation * point.spoke;
        }
        point.position += frame.position;
        point.normal *= sign;
    }
}

} // namespace

Solid solidOf(const Collider& collider, const Transform& place) {
    return {solidGeometryOf(collider), place, place.toWorld(collider.bounds.center()),
            collider.size};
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
    } else if (a.isBall() && b.isConvex()) {
        collideBall(middleOf(a, bodyA), a.size,
                    solidOfBody(b, bodyB.rotation, bodyB.position, precision), 1, margin, manifold);
    } else if (b.isBall() && a.isConvex()) {
        collideBall(middleOf(b, bodyB), b.size,
                    solidOfBody(a, bodyA.rotation, bodyA.position, precision), -1, margin,
                    manifold);
    } else if (a.isConvex() && b.isConvex()) {
        collideConvex(a, bodyA, b, bodyB, margin, precision, manifold);
    } else if (roleOf(a) < roleOf(b)) {
        collideInFrame(b, bodyB, a, bodyA, margin, -1, precision, manifold);
    } else if (roleOf(a) != Role::Surface) {
        // Two flat or hollow surfaces can touch only at their edges, which are pieces of their own.
        collideInFrame(a, bodyA, b, bodyB, margin, 1, precision, manifold);
    }
}

} // namespace polhode
