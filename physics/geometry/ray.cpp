#include "physics/geometry/ray.h"

#include "physics/core/overloaded.h"
#include "physics/geometry/bowl_surface.h"
#include "physics/geometry/hull.h"
#include "physics/geometry/mesh_data.h"
#include "physics/geometry/polygon.h"
#include "physics/geometry/ray_triangle.h"
#include "physics/geometry/shape_bounds.h"

#include <algorithm>
#include <array>
#include <utility>

namespace polhode {
namespace {

using MaybeHit = std::optional<RayHit>;

/// Bands overlap by this part of their length, so that rounding opens no crack between them.
constexpr double bandOverlap = 1e-9;
/// A bowl's hollow is searched in this many steps; only a graze shorter than one can be missed.
constexpr int hollowSteps = 128;
/// Enough halvings to bring one such step down to rounding.
constexpr int hollowHalvings = 50;

void keepNearer(MaybeHit& nearest, const MaybeHit& hit) {
    if (hit && hit->distance >= 0 && (!nearest || hit->distance < nearest->distance)) {
        nearest = hit;
    }
}

/// Of a t^2 + 2 b t + c = 0, in the form that loses no digits. A missing root is not finite.
std::array<double, 2> quadraticRoots(double a, double b, double c) {
    const double q = -(b + std::copysign(std::sqrt(b * b - a * c), b));
    return {q / a, c / q};
}

Vec2 meridianOf(const Vec3& point) {
    return {point.head<2>().norm(), point.z()};
}

Vec3 turnedToward(const Vec2& normal, const Vec3& point) {
    const Vec2 outward = normal.x() * point.head<2>().normalized();
    return Vec3(outward.x(), outward.y(), normal.y()).normalized();
}

/// Where the ray's line crosses the whole sphere, plane or double cone that an edge lies on.
std::array<double, 2> bandCrossings(const Ray& ray, const ProfileEdge& edge) {
    const Vec3& d = ray.direction;
    if (!edge.ballCenter && edge.from.y() == edge.to.y()) {
        return {(edge.from.y() - ray.origin.z()) / d.z(), infinity};
    }
    // Solving from the line's nearest point to the band keeps far rays accurate.
    const Vec3 middle(0, 0, edge.ballCenter.value_or(edge.from.y()));
    const double skipped = (middle - ray.origin).dot(d);
    const Vec3 o = ray.at(skipped) - middle;
    std::array<double, 2> roots{};
    if (edge.ballCenter) {
        const double half = std::sqrt(square(edge.ballRadius()) - o.squaredNorm());
        roots = {-half, half};
    } else {
        // On the cone, r = r0 + slope z.
        const double slope = (edge.to.x() - edge.from.x()) / (edge.to.y() - edge.from.y());
        const double r = edge.from.x() + slope * o.z();
        const double dr = slope * d.z();
        roots = quadraticRoots(d.head<2>().squaredNorm() - dr * dr,
                               o.head<2>().dot(d.head<2>()) - r * dr,
                               o.head<2>().squaredNorm() - r * r);
    }
    return {skipped + roots[0], skipped + roots[1]};
}

bool liesWithin(const ProfileEdge& edge, const Vec2& point) {
    const Vec2 span = edge.to - edge.from;
    const double slack = bandOverlap * span.norm();
    const auto between = [&](int axis) {
        return std::abs(point[axis] - edge.from[axis] - span[axis] / 2) <=
               std::abs(span[axis]) / 2 + slack;
    };
    return between(1) && (edge.ballCenter || between(0));
}

MaybeHit enterProfile(const Ray& ray, const Profile& profile) {
    MaybeHit nearest;
    for (const ProfileEdge& edge : profile) {
        for (const double distance : bandCrossings(ray, edge)) {
            const Vec3 point = ray.at(distance);
            if (std::isfinite(distance) && liesWithin(edge, meridianOf(point))) {
                const Vec3 normal = turnedToward(edge.normalAt(meridianOf(point)), point);
                if (normal.dot(ray.direction) < 0) {
                    keepNearer(nearest, RayHit{distance, normal});
                }
            }
        }
    }
    return nearest;
}

/// The stretch of the ray's line inside a box, and the face it comes in by.
struct BoxPassage {
    RayHit entry{-infinity};
    double exit = infinity;
};

std::optional<BoxPassage> passThrough(const Ray& ray, const Bounds& box) {
    BoxPassage passage;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min()[axis] - ray.origin[axis];
        const double high = box.max()[axis] - ray.origin[axis];
        const double rate = ray.direction[axis];
        if (rate == 0) {
            if (low > 0 || high < 0) {
                return {};
            }
            continue;
        }
        const double in = std::min(low / rate, high / rate);
        if (in > passage.entry.distance) {
            passage.entry = {in, -std::copysign(1.0, rate) * Vec3::Unit(axis)};
        }
        passage.exit = std::min(passage.exit, std::max(low / rate, high / rate));
    }
    return passage.entry.distance <= passage.exit ? std::optional(passage) : std::nullopt;
}

MaybeHit enterBox(const Ray& ray, const Box& box) {
    const auto passage = passThrough(ray, Bounds(-box.size / 2, box.size / 2));
    return passage && passage->entry.distance >= 0 ? MaybeHit(passage->entry) : std::nullopt;
}

MaybeHit enterEllipsoid(const Ray& ray, const Vec3& radii) {
    const Vec3 direction = ray.direction.cwiseQuotient(radii);
    const MaybeHit hit = enterProfile({ray.origin.cwiseQuotient(radii), direction.normalized()},
                                      profileOf(Sphere{1}));
    if (!hit) {
        return {};
    }
    return RayHit{hit->distance / direction.norm(), hit->normal.cwiseQuotient(radii).normalized()};
}

MaybeHit enterPlane(const Ray& ray) {
    if (ray.origin.z() < 0 || ray.direction.z() >= 0) {
        return {};
    }
    return RayHit{-ray.origin.z() / ray.direction.z(), Vec3::UnitZ()};
}

MaybeHit enterHollow(const Ray& ray, const Bowl& bowl, const BowlSurface& surface) {
    const Vec3 margin = Vec3::Constant(surface.radius() / hollowSteps);
    const Bounds bounds = boundsOf(bowl);
    const auto passage = passThrough(ray, Bounds(bounds.min() - margin, bounds.max() + margin));
    if (!passage || passage->exit < 0) {
        return {};
    }
    // Beyond the rim the surface is taken as level, and a crossing there is passed over.
    const auto isAbove = [&](double distance) {
        const Vec2 point = meridianOf(ray.at(distance));
        return point.y() >= surface.height(std::min(point.x(), surface.radius()));
    };
    const double start = std::max(0.0, passage->entry.distance);
    const double step = (passage->exit - start) / hollowSteps;
    bool above = isAbove(start);
    for (int i = 0; i < hollowSteps; ++i) {
        double before = start + i * step;
        double after = start + (i + 1) * step;
        const bool wasAbove = std::exchange(above, isAbove(after));
        if (!wasAbove || above) {
            continue;
        }
        for (int halving = 0; halving < hollowHalvings; ++halving) {
            const double middle = (before + after) / 2;
            (isAbove(middle) ? before : after) = middle;
        }
        const Vec3 point = ray.at(before);
        if (const double r = point.head<2>().norm(); r <= surface.radius()) {
            return RayHit{before, turnedToward(surface.at(r).normal, point)};
        }
    }
    return {};
}

MaybeHit enterBowl(const Ray& ray, const Bowl& bowl) {
    const BowlSurface surface(bowl);
    const Vec2 base(surface.radius(), 0);
    const Vec2 rim(surface.radius(), surface.rimHeight());
    const Vec2 crest = rim + Vec2(0, bowl.wall);
    MaybeHit nearest = enterProfile(ray, {{{0, 0}, base, {}}, {base, rim, {}}});
    keepNearer(nearest, enterHollow(ray, bowl, surface));
    for (const ProfileEdge& side : {ProfileEdge{rim, crest, {}}, ProfileEdge{crest, rim, {}}}) {
        if (const MaybeHit hit = enterProfile(ray, {side})) {
            const Vec3 point = ray.at(hit->distance);
            if (hasWallAt(bowl, std::atan2(point.y(), point.x()))) {
                keepNearer(nearest, hit);
            }
        }
    }
    return nearest;
}

MaybeHit enterPolytope(const Ray& ray, const Polytope& polytope) {
    RayHit entry{-infinity};
    double exit = infinity;
    for (const Polytope::Face& face : polytope.faces) {
        const double depth = face.offset - face.normal.dot(ray.origin);
        const double rate = face.normal.dot(ray.direction);
        if (rate > 0) {
            exit = std::min(exit, depth / rate);
        } else if (rate < 0 && depth / rate > entry.distance) {
            entry = {depth / rate, face.normal};
        } else if (rate == 0 && depth < 0) {
            return {};
        }
    }
    return entry.distance >= 0 && entry.distance <= exit ? MaybeHit(entry) : std::nullopt;
}

/// Where the ray meets the parallelogram a + s u + t v from the side that u x v points to, if
/// `holds(s, t)`.
template <class Test>
MaybeHit enterPatch(const Ray& ray, const Vec3& a, const Vec3& u, const Vec3& v, Test holds) {
    const Vec3 normal = u.cross(v);
    const double closing = -normal.dot(ray.direction);
    const Vec3 turn = (ray.origin - a).cross(ray.direction);
    if (closing <= 0 || !holds(v.dot(turn) / closing, -u.dot(turn) / closing)) {
        return {};
    }
    return RayHit{normal.dot(ray.origin - a) / closing, normal.normalized()};
}

MaybeHit enterTriangle(const Ray& ray, const Vec3& a, const Vec3& b, const Vec3& c) {
    return enterPatch(ray, a, b - a, c - a, [](double s, double t) {
        return std::min({s, t, 1 - s - t}) >= -bandOverlap;
    });
}

MaybeHit enterPrism(const Ray& ray, const Prism& prism) {
    const double facing = std::copysign(prism.depth / 2, -ray.direction.y());
    const auto at = [&](const Vec2& p) { return Vec3(p.x(), facing, p.y()); };
    MaybeHit nearest;
    const auto pieces = convexPieces(prism.outline);
    for (const Polygon& piece : *pieces) {
        for (std::size_t i = 2; i < piece.size(); ++i) {
            keepNearer(nearest,
                       castRayAtTriangle(ray, at(piece[0]), at(piece[i - 1]), at(piece[i])));
        }
    }
    const Polygon outline = tidyPolygon(prism.outline);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3 corner(outline[i].x(), -prism.depth / 2, outline[i].y());
        const Vec3 side = at(outline[(i + 1) % outline.size()]) - at(outline[i]);
        keepNearer(nearest, enterPatch(ray, corner, prism.depth * Vec3::UnitY(), side,
                                       [](double s, double t) {
                                           return std::min({s, t, 1 - s, 1 - t}) >= -bandOverlap;
                                       }));
    }
    return nearest;
}

MaybeHit enterMesh(const Ray& scaled, const Mesh& mesh) {
    if (!mesh.data) {
        return {};
    }
    const MeshData& data = *mesh.data;
    const Ray ray{scaled.origin / mesh.scale, scaled.direction};
    MaybeHit nearest;
    data.tree.search(
        [&](const Bounds& box) {
            const Vec3 margin = Vec3::Constant(bandOverlap * box.sizes().sum());
            const auto passage = passThrough(ray, Bounds(box.min() - margin, box.max() + margin));
            return passage && passage->exit >= 0 &&
                   (!nearest || passage->entry.distance < nearest->distance);
        },
        [&](int triangle) {
            const auto corner = [&](int i) { return data.vertices[data.triangles[triangle][i]]; };
            keepNearer(nearest, enterTriangle(ray, corner(0), corner(1), corner(2)));
            if (!data.closed) {
                keepNearer(nearest, enterTriangle(ray, corner(0), corner(2), corner(1)));
            }
        });
    if (nearest) {
        nearest->distance *= mesh.scale;
    }
    return nearest;
}

MaybeHit passSegment(const Ray& ray, const Segment& segment) {
    const Vec3 span = segment.to - segment.from;
    const Vec3 across = perpendicularPart(span, ray.direction);
    const double part = across.norm() > bandOverlap * span.norm()
                            ? across.dot(ray.origin - segment.from) / across.squaredNorm()
                            : static_cast<double>(span.dot(ray.direction) < 0);
    const Vec3 nearest = segment.from + std::clamp(part, 0.0, 1.0) * span;
    const double distance = (nearest - ray.origin).dot(ray.direction);
    const double reach = ray.reach + ray.spread * distance;
    if (distance < 0 || (nearest - ray.at(distance)).norm() > reach + bandOverlap * span.norm()) {
        return {};
    }
    const Vec3 facing = perpendicularPart(-ray.direction, span.normalized());
    // A wide ray meets it early, and so before the surface that it lies on.
    return RayHit{std::max(0.0, distance - reach),
                  facing.norm() > bandOverlap ? facing.normalized() : Vec3(-ray.direction)};
}

MaybeHit enterShape(const Ray& ray, const Shape& shape) {
    return std::visit(
        Overloaded{
            [&](const Plane&) { return enterPlane(ray); },
            [&](const Box& box) { return enterBox(ray, box); },
            [&](const Ellipsoid& e) { return enterEllipsoid(ray, e.radii); },
            [&](const Bowl& bowl) { return enterBowl(ray, bowl); },
            [&](const Segment& segment) { return passSegment(ray, segment); },
            [&](const Prism& prism) { return enterPrism(ray, prism); },
            [&](const Hull& hull) { return enterPolytope(ray, *sharedHull(hull.points)); },
            [&](const Mesh& mesh) { return enterMesh(ray, mesh); },
            [&](const Compound& compound) {
                MaybeHit nearest;
                for (const CompoundPart& part : compound.parts) {
                    keepNearer(nearest, castRay(ray, part.shape, part.pose));
                }
                return nearest;
            },
            [&](const auto&) { return enterProfile(ray, profileOf(shape)); },
        },
        shape);
}

Ray rayInFrame(const Ray& ray, const Pose& pose) {
    return {pose.toLocal(ray.origin), pose.orientation.conjugate() * ray.direction, ray.reach,
            ray.spread};
}

MaybeHit hitOutOfFrame(MaybeHit hit, const Pose& pose) {
    if (hit) {
        hit->normal = pose.orientation * hit->normal;
    }
    return hit;
}

} // namespace

std::optional<RayHit> castRayAtTriangle(const Ray& ray, const Vec3& a, const Vec3& b,
                                        const Vec3& c) {
    MaybeHit nearest;
    keepNearer(nearest, enterTriangle(ray, a, b, c));
    keepNearer(nearest, enterTriangle(ray, a, c, b));
    return nearest;
}

std::optional<RayHit> castRay(const Ray& ray, const Profile& profile, const Pose& pose) {
    return hitOutOfFrame(enterProfile(rayInFrame(ray, pose), profile), pose);
}

std::optional<RayHit> castRay(const Ray& ray, const Shape& shape, const Pose& pose) {
    return hitOutOfFrame(enterShape(rayInFrame(ray, pose), shape), pose);
}

} // namespace polhode
