// The solids are apart by the distance from the origin to their Minkowski difference a - b. A
// simplex of that set's points walks towards the origin.
#include "physics/geometry/contact/gjk.h"

#include <algorithm>
#include <array>

namespace polhode {
namespace {

/// The tolerance on the distance, as a fraction of the smaller solid's size. On round solids the
/// error in the normal is its square root.
constexpr double distanceTolerance = 1e-12;
constexpr double roughDistanceTolerance = 2e-5;
constexpr double roundingOfSize = 1e-15;
constexpr int maxGjkIterations = 100;

struct SimplexPoint {
    Vec3 difference;
    Vec3 onB;
    double weight = 1;
};

struct Simplex {
    std::array<SimplexPoint, 3> points;
    std::size_t count = 0;
    Vec3 nearest = Vec3::Constant(infinity);

    void add(SimplexPoint point, double weight) {
        point.weight = weight;
        points[count++] = point;
    }

    void keepNearer(const Simplex& other) {
        if (other.nearest.squaredNorm() < nearest.squaredNorm()) {
            *this = other;
        }
    }
};

Simplex nearestOfEdge(const SimplexPoint& p, const SimplexPoint& q) {
    const Vec3 span = q.difference - p.difference;
    const double share = -p.difference.dot(span) / span.squaredNorm();
    Simplex result;
    if (share > 0 && share < 1) {
        result.add(p, 1 - share);
        result.add(q, share);
        // The second projection removes the rounding of the first, which a long edge magnifies.
        const Vec3 rough = p.difference + share * span;
        result.nearest = rough - rough.dot(span) / span.squaredNorm() * span;
    } else {
        result.add(share >= 1 ? q : p, 1);
        result.nearest = result.points[0].difference;
    }
    return result;
}

Simplex nearestOfTriangle(const std::array<const SimplexPoint*, 3>& corners) {
    const std::array twice{corners[0], corners[1], corners[2], corners[0], corners[1]};
    const auto at = [&](std::size_t i) -> const Vec3& { return twice[i]->difference; };
    // The two shorter edges of a sliver give the truest normal.
    std::size_t apex = 0;
    for (std::size_t i = 1; i < 3; ++i) {
        if ((at(i + 1) - at(i + 2)).squaredNorm() > (at(apex + 1) - at(apex + 2)).squaredNorm()) {
            apex = i;
        }
    }
    const Vec3 normal = (at(apex + 1) - at(apex)).cross(at(apex + 2) - at(apex));
    Vec3 areas;
    Simplex result;
    for (std::size_t i = 0; i < 3; ++i) {
        const double area = normal.dot(at(i + 1).cross(at(i + 2) - at(i + 1)));
        areas[static_cast<Eigen::Index>(i)] = area;
        if (area <= 0) {
            result.keepNearer(nearestOfEdge(*twice[i + 1], *twice[i + 2]));
        }
    }
    if (result.count == 0) {
        const Vec3 weights = areas / areas.sum();
        for (std::size_t i = 0; i < 3; ++i) {
            result.add(*corners[i], weights[static_cast<Eigen::Index>(i)]);
        }
        result.nearest = normal.dot(at(0)) / normal.squaredNorm() * normal;
    }
    return result;
}

/// Empty if the origin is inside. The apex is the newest point, and must be part of the answer.
Simplex nearestOfTetrahedron(const std::array<SimplexPoint, 3>& points, const SimplexPoint& apex) {
    Simplex result;
    const Vec3& newest = apex.difference;
    for (std::size_t i = 0; i < 3; ++i) {
        const SimplexPoint& p = points[(i + 1) % 3];
        const SimplexPoint& q = points[(i + 2) % 3];
        const Vec3 normal = (p.difference - newest).cross(q.difference - newest);
        if (normal.dot(newest) * normal.dot(points[i].difference - newest) >= 0) {
            result.keepNearer(nearestOfTriangle({&p, &q, &apex}));
        }
    }
    return result;
}

Simplex nearestWith(const Simplex& simplex, const SimplexPoint& newest) {
    const auto& points = simplex.points;
    if (simplex.count == 1) {
        return nearestOfEdge(points[0], newest);
    }
    return simplex.count == 2 ? nearestOfTriangle({points.data(), &points[1], &newest})
                              : nearestOfTetrahedron(points, newest);
}

} // namespace

std::optional<Separation> nearestPoints(const Solid& a, const Solid& b, const Vec3& shift,
                                        const Vec3& guess, double enough) {
    const auto extreme = [&](const Vec3& normal) {
        const Vec3 onB = b.farthest(normal);
        return SimplexPoint{a.farthest(-normal) + shift - onB, onB};
    };
    const double wanted =
        a.precision == Precision::Rough ? roughDistanceTolerance : distanceTolerance;
    const double tolerance =
        wanted * std::min(a.size, b.size) + roundingOfSize * std::max(a.size, b.size);
    Simplex simplex;
    simplex.add(extreme(guess), 1);
    simplex.nearest = simplex.points[0].difference;
    Vec3 best = guess;
    double lower = guess.dot(simplex.nearest);
    for (int i = 0; i < maxGjkIterations && lower - best.dot(shift) <= enough; ++i) {
        const double upper = simplex.nearest.norm();
        if (upper <= tolerance) {
            return std::nullopt;
        }
        const Vec3 normal = simplex.nearest / upper;
        const SimplexPoint point = extreme(normal);
        if (const double bound = normal.dot(point.difference); bound > lower - tolerance) {
            lower = bound;
            best = normal;
        }
        if (upper - lower <= tolerance) {
            break;
        }
        const Simplex next = nearestWith(simplex, point);
        if (next.count == 0 && lower <= 0) {
            return std::nullopt;
        }
        if (!(next.nearest.squaredNorm() < simplex.nearest.squaredNorm())) {
            break; // rounding prevents any further progress
        }
        simplex = next;
    }
    if (lower <= 0) {
        return std::nullopt;
    }
    Vec3 onB = Vec3::Zero();
    for (std::size_t i = 0; i < simplex.count; ++i) {
        onB += simplex.points[i].weight * simplex.points[i].onB;
    }
    const double gap = lower - best.dot(shift);
    return Separation{best, gap, onB + gap / 2 * best};
}

} // namespace polhode
