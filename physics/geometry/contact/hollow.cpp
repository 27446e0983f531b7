#include "physics/geometry/contact/hollow.h"

#include "physics/geometry/contact/field_contact.h"
#include "physics/geometry/contact/nearest.h"
#include "physics/geometry/contact/solid_contact.h"

#include <algorithm>

namespace polhode {
namespace {

/// A normal may lie this far (rad) outside its piece's Voronoi region.
constexpr double normalSlack = 1e-3;

/// An overlap deeper than this share of the solid's size is no contact with a thin surface: the
/// solid has gone round it.
constexpr double thinDepthShare = 0.5;

constexpr int lipBisections = 14;
/// Half the length (rad) of the tangent that stands for the lip at its nearest point.
constexpr double lipTangentSpan = 3e-3;

template <class Field>
void collideWithField(const Solid& solid, const Field& field, double margin, Manifold& manifold) {
    const FieldContact<Field> contact(field, solid.place, margin, manifold);
    std::visit([&](const auto* geometry) { contact(*geometry); }, solid.geometry);
}

/// A surface with no inside is touched only by a solid that lies in front of it.
bool liesInFront(const Solid& solid, const ContactPoint& point) {
    return (solid.centre - point.position).dot(point.normal) > 0 &&
           point.gap > -thinDepthShare * solid.size;
}

void collideSegment(const Solid& solid, const Vec3& from, const Vec3& to, double margin,
                    Manifold& manifold) {
    thread_local Polytope segment;
    segment.vertices.assign({from, to});
    manifold.clear();
    // The solid's size sets the tolerances, however short the segment is.
    collideSolids(solid, {&segment, {}, (from + to) / 2, std::max(solid.size, (to - from).norm())},
                  margin, manifold);
}

/// Bisection on the slope of the solid's distance along the arc.
double nearestAzimuth(const Solid& solid, const Lip& lip) {
    double low = lip.from;
    double high = lip.to;
    for (int i = 0; i < lipBisections; ++i) {
        const double middle = (low + high) / 2;
        const Vec3 point = lipPoint(lip, middle);
        const bool recedes = nearestOn(solid, point).normal.dot(Vec3::UnitZ().cross(point)) > 0;
        (recedes ? high : low) = middle;
    }
    return (low + high) / 2;
}

} // namespace

void collideHollow(const Solid& solid, const Plane& /*plane*/, double margin, Manifold& manifold) {
    collideWithField(solid, PlaneField{}, margin, manifold);
}

void collideHollow(const Solid& solid, const BowlFloor& floor, double margin, Manifold& manifold) {
    if (solid.centre.z() < 0) {
        manifold.clearance = 0; // beneath the bowl, not in it
        return;
    }
    collideWithField(solid, BowlFloorField{*floor.surface}, margin, manifold);
}

void collideHollow(const Solid& solid, const Band& band, double margin, Manifold& manifold) {
    const BandField field(band.from, band.to, band.exits);
    const double far = field.probe(solid.centre).gap - solid.size;
    if (far > margin) {
        manifold.clearance = far;
        return;
    }
    collideWithField(solid, field, margin, manifold);
    manifold.keepIf([&](const ContactPoint& point) {
        if (!liesInFront(solid, point)) {
            return false;
        }
        // A point behind the band must have come through it, and not over its edge.
        const Vec3 inward = solid.centre - point.position;
        const double depth = std::max(-point.gap, 0.0);
        return depth <= seamTolerance ||
               field.probe(point.position + depth / inward.dot(point.normal) * inward).onSurface;
    });
}

void collideHollow(const Solid& solid, const Skirt& skirt, double margin, Manifold& manifold) {
    const Ring& base = skirt.frustum.rings.front();
    const Ring& top = skirt.frustum.rings.back();
    const Vec2& side = skirt.frustum.sides.front();
    const Vec2 centre(solid.centre.head<2>().norm() - base.radius, solid.centre.z() - base.z);
    const double outside = std::max(side.dot(centre), skirt.closedBelow ? -centre.y() : -infinity);
    if (outside < 0) {
        manifold.clearance = -outside; // its centre must come out before it can touch from outside
        return;
    }
    const double size = std::hypot(std::max(base.radius, top.radius), (top.z - base.z) / 2);
    collideSolids(solid, {&skirt.frustum, {}, Vec3(0, 0, (base.z + top.z) / 2), size}, margin,
                  manifold);
    manifold.keepIf([&](const ContactPoint& point) {
        const double rise = point.normal.z() - side.y();
        return rise < normalSlack && (skirt.closedBelow || rise > -normalSlack) &&
               liesInFront(solid, point) && !isInExit(skirt.exits, point.position);
    });
}

void collideHollow(const Solid& solid, const Lip& lip, double margin, Manifold& manifold) {
    const Vec3 from = lipPoint(lip, lip.from);
    const Vec3 to = lipPoint(lip, lip.to);
    const double sagitta = lip.corner.x() * (1 - std::cos((lip.to - lip.from) / 2));
    collideSegment(solid, from, to, margin + sagitta, manifold);
    if (manifold.empty()) {
        manifold.clearance = std::max(manifold.clearance - sagitta, 0.0);
        return;
    }
    // A level face meets the chord just as it meets the arc. Anything else touches at one point.
    if (manifold.size() < 2 || manifold[0].normal.head<2>().norm() > normalSlack) {
        const double azimuth = nearestAzimuth(solid, lip);
        const Vec3 point = lipPoint(lip, azimuth);
        const Vec3 tangent = lipTangentSpan * Vec3::UnitZ().cross(point);
        collideSegment(solid, point - tangent, point + tangent, margin, manifold);
        if (!manifold.empty()) {
            ContactPoint deepest = std::ranges::min(manifold.points(), {}, &ContactPoint::gap);
            manifold.clear();
            manifold.add({deepest.position, deepest.normal, deepest.gap, 0});
        }
    }
    manifold.keepIf([&](const ContactPoint& point) {
        const Vec2 normal(point.normal.dot(outwardFromAxis(point.position)), point.normal.z());
        return std::min(normal.dot(lip.approaches[0]), normal.dot(lip.approaches[1])) >
               -normalSlack;
    });
}

void collideHollow(const Solid& solid, const Strip& strip, double margin, Manifold& manifold) {
    collideWithField(solid, StripField{*strip.curve, strip.depth, solid.centre}, margin, manifold);
    manifold.keepIf([&](const ContactPoint& point) { return liesInFront(solid, point); });
}

} // namespace polhode
