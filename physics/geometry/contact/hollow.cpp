#include "physics/geometry/contact/hollow.h"

#include "physics/geometry/contact/bulge_contact.h"
#include "physics/geometry/contact/field_contact.h"
#include "physics/geometry/contact/nearest.h"
#include "physics/geometry/contact/solid_contact.h"

#include <algorithm>

namespace polhode {
namespace {

/// A normal may lie this far (rad) outside its piece's Voronoi region.
constexpr double normalSlack = 1e-3;

/// A lip allows more. Where a face lies almost flat on it, the face's normal stands for that of an
/// edge that crosses it.
constexpr double lipNormalSlack = 0.05;

/// An overlap deeper than this share of the solid's size is no contact with a thin surface: the
/// solid has gone round it.
constexpr double thinDepthShare = 0.5;

/// A point this share of a rim's radius from it lies on the rim. It covers `Precision::Rough`.
constexpr double onRimShare = 1e-3;

constexpr int lipBisections = 14;
/// Half the length (rad) of the tangent that stands for the lip at its nearest point.
constexpr double lipTangentSpan = 3e-3;

template <class Field>
void collideWithField(const Solid& solid, const Field& field, double margin, Manifold& manifold) {
    const FieldContact<Field> contact(field, solid.place, margin, manifold);
    std::visit([&](const auto* geometry) { contact(*geometry); }, solid.geometry);
}

/// A surface with no inside is touched only by a solid that lies in front of it.
bool liesInFront(const Solid& solid, const ContactPoint& point, double slack = 0) {
    return (solid.centre - point.position).dot(point.normal) > -slack &&
           point.gap > -thinDepthShare * solid.size;
}

/// A wire has no thickness, so the least overlap puts its centre behind the surface. It is still on
/// the outside until it is half way through the wall.
double slackOfWire(const Solid& solid, const Skirt& skirt) {
    const auto* polytope = solid.as<Polytope>();
    const bool isWire = polytope != nullptr && polytope->vertices.size() == 2;
    return isWire && skirt.wall < infinity ? skirt.wall / 2 : 0;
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

/// Whether the contact is on a level face that spans a lip's whole circle.
bool spansMouth(const Solid& solid, const Lip& lip, const ContactPoint& point) {
    const Vec3 outward = outwardFromAxis(point.position);
    const Vec3 opposite = lip.corner.y() * Vec3::UnitZ() - lip.corner.x() * outward;
    return std::abs(point.normal.dot(outward)) <= lipNormalSlack &&
           (nearestOn(solid, opposite).normal + point.normal).norm() < normalSlack;
}

/// Whether the line from a point behind a band to `centre` passes through the band. The gap is
/// concave along it, so Newton's method does not overshoot.
bool cameThrough(const BandField& field, Vec3 point, const Vec3& centre) {
    constexpr int maxSteps = 8;
    for (int i = 0; i < maxSteps; ++i) {
        const Probe probe = field.probe(point);
        if (probe.gap >= -seamTolerance) {
            return i == 0 || probe.onSurface;
        }
        const double rise = probe.normal.dot(centre - point);
        if (rise < -probe.gap) {
            break;
        }
        point += -probe.gap / rise * (centre - point);
    }
    return false;
}

} // namespace

bool Skirt::admits(const Vec3& point, const Vec3& outward, double gap) const {
    const auto passes = [&](End end, const Ring& ring, double beyondSide) {
        if (beyondSide < normalSlack || end != End::Rim) {
            return beyondSide < normalSlack || end == End::Disc;
        }
        const double slack = onRimShare * ring.radius;
        return std::abs(point.z() - ring.z) > std::abs(gap) + slack ||
               point.head<2>().norm() >=
                   ring.radius - slack - std::abs(gap) * outward.head<2>().norm();
    };
    return passes(below, solid.rings.front(), solid.sides.front().y() - outward.z()) &&
           passes(above, solid.rings.back(), outward.z() - solid.sides.back().y()) &&
           !isInExit(exits, point);
}

double Skirt::heightOverSides(const Vec3& point) const {
    const Vec2 place(point.head<2>().norm(), point.z());
    double height = -infinity;
    for (std::size_t i = 0; i < solid.sides.size(); ++i) {
        const Ring& ring = solid.rings[i];
        height = std::max(height, solid.sides[i].dot(place - Vec2(ring.radius, ring.z)));
    }
    return height;
}

bool Lip::faces(const Vec3& point, const Vec3& outward) const {
    const Vec2 normal(outward.dot(outwardFromAxis(point)), outward.z());
    return std::min(normal.dot(approaches[0]), normal.dot(approaches[1])) > -lipNormalSlack &&
           (!insideOnly || normal.x() <= lipNormalSlack);
}

void collideHollow(const Solid& solid, const Plane& /*plane*/, double margin, Manifold& manifold) {
    collideWithField(solid, PlaneField{}, margin, manifold);
}

void collideHollow(const Solid& solid, const BowlFloor& floor, double margin, Manifold& manifold) {
    if (solid.centre.z() < 0) {
        manifold.clearance = 0; // beneath the bowl, not in it
        return;
    }
    collideWithField(solid, BowlFloorField{*floor.surface}, margin, manifold);
    const double r = solid.centre.head<2>().norm();
    if (const double reach = solid.size + margin;
        floor.surface->bulgesWithin({r - reach, r + reach})) {
        addBulgeContacts(solid, *floor.surface, margin, manifold);
    }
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
        return liesInFront(solid, point) && cameThrough(field, point.position, solid.centre);
    });
}

void collideHollow(const Solid& solid, const Skirt& skirt, double margin, Manifold& manifold) {
    const std::vector<Ring>& rings = skirt.solid.rings;
    const double z = solid.centre.z();
    const double outside =
        std::max({skirt.heightOverSides(solid.centre),
                  skirt.below != Skirt::End::Nothing ? rings.front().z - z : -infinity,
                  skirt.above != Skirt::End::Nothing ? z - rings.back().z : -infinity});
    const double slack = slackOfWire(solid, skirt);
    if (outside < -slack) {
        // Its centre must come out before it can touch from outside.
        manifold.clearance = -outside - slack;
        return;
    }
    collideFromEitherSide(solid, skirt, margin, manifold);
    manifold.keepIf([&](const ContactPoint& point) { return liesInFront(solid, point, slack); });
}

void collideFromEitherSide(const Solid& solid, const Skirt& skirt, double margin,
                           Manifold& manifold) {
    const std::vector<Ring>& rings = skirt.solid.rings;
    const double widest = std::ranges::max(rings, {}, &Ring::radius).radius;
    const double height = rings.back().z - rings.front().z;
    const Vec3 middle(0, 0, rings.front().z + height / 2);
    collideSolids(solid, {&skirt.solid, {}, middle, math::hypot(widest, height / 2)}, margin,
                  manifold);
    manifold.keepIf([&](const ContactPoint& point) {
        // What is deeper than the wall, and does not reach through it, is in the hollow.
        const Vec3 onSkirt = point.position - point.gap / 2 * point.normal;
        return skirt.admits(point.position, point.normal, point.gap) &&
               (point.gap > -skirt.wall || nearestOn(solid, onSkirt).distance < 0);
    });
}

void collideHollow(const Solid& solid, const Lip& lip, double margin, Manifold& manifold) {
    if (lip.isHidden()) {
        return;
    }
    const Vec3 from = lipPoint(lip, lip.from);
    const Vec3 to = lipPoint(lip, lip.to);
    const double sagitta = lip.corner.x() * (1 - math::cos((lip.to - lip.from) / 2));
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
        // A lid is carried by the outer rim, or by its own corners.
        return lip.faces(point.position, point.normal) &&
               !(lip.insideOnly && spansMouth(solid, lip, point));
    });
}

void collideHollow(const Solid& solid, const Strip& strip, double margin, Manifold& manifold) {
    const StripField field{*strip.curve, strip.depth, solid.centre};
    collideWithField(solid, field, margin, manifold);
    addCrestContacts(solid, field, margin, manifold);
    manifold.keepIf([&](const ContactPoint& point) { return liesInFront(solid, point); });
}

} // namespace polhode
