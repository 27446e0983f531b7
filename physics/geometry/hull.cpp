#include "physics/geometry/hull.h"

#include "physics/core/error.h"
#include "physics/geometry/memo.h"
#include "physics/system/system.h"

#include <fmt/format.h>
#include <libqhull_r/libqhull_r.h>
#include <libqhull_r/poly_r.h>

#include <algorithm>
#include <cstdio>
#include <string>

namespace polhode {
namespace {

/// Facets within this part of the hull's size of one plane are one face: models come in floats.
constexpr double coplanarTolerance = 1e-6;
/// Points within this part of their length of one plane enclose nothing.
constexpr double flatTolerance = 1e-5;
constexpr double sheetThickness = 1e-3;

using CornerLists = std::vector<std::vector<int>>;

/// How a cloud of points lies about the plane of three that are far apart.
struct CloudSpread {
    Vec3 origin;
    Vec3 normal;
    double length;
    double thickness;

    bool isFlat() const { return thickness <= flatTolerance * length; }
};

CloudSpread spreadOf(std::span<const Vec3> points) {
    const auto farthest = [&](auto distance) -> Vec3 {
        return *std::ranges::max_element(points, {}, distance);
    };
    const Vec3 a = farthest([&](const Vec3& p) { return (p - points[0]).norm(); });
    const Vec3 ab = farthest([&](const Vec3& p) { return (p - a).norm(); }) - a;
    const Vec3 ac = farthest([&](const Vec3& p) { return (p - a).cross(ab).norm(); }) - a;
    const Vec3 normal = ab.cross(ac).normalized();
    const auto height = [&](const Vec3& p) { return std::abs((p - a).dot(normal)); };
    return {a, normal, ab.norm(), height(farthest(height))};
}

std::vector<int> cornersOfFacet(qhT* qh, facetT* facet) {
    setT* ring = qh_facet3vertex(qh, facet);
    std::vector<int> corners;
    Vec3 area = Vec3::Zero();
    const int count = qh_setsize(qh, ring);
    const auto pointAt = [&](int i) { return SETelemt_(ring, i % count, vertexT)->point; };
    for (int i = 0; i < count; ++i) {
        corners.push_back(qh_pointid(qh, pointAt(i)));
        area += Vec3(pointAt(i)).cross(Vec3(pointAt(i + 1)));
    }
    qh_settempfree(qh, &ring);
    if (area.dot(Vec3(facet->normal)) < 0) {
        std::ranges::reverse(corners);
    }
    return corners;
}

/// Empty if Qhull gives up.
CornerLists runQhull(std::vector<Vec3> points, std::string command) {
    // Qhull would explain its difficulties at length on standard error.
    std::FILE* unread = os::nullStream();
    const auto qh = std::make_unique<qhT>();
    qh_zero(qh.get(), unread);
    CornerLists faces;
    if (qh_new_qhull(qh.get(), 3, static_cast<int>(points.size()), points[0].data(), 0,
                     command.data(), nullptr, unread) == 0) {
        for (facetT* facet = qh->facet_list; facet->next != nullptr; facet = facet->next) {
            faces.push_back(cornersOfFacet(qh.get(), facet));
        }
    }
    qh_freeqhull(qh.get(), 0);
    int leakedBlocks = 0;
    int leakedBytes = 0;
    qh_memfreeshort(qh.get(), &leakedBlocks, &leakedBytes);
    return faces;
}

/// A true corner belongs to three faces or more; the other points lie along an edge.
Polytope polytopeOfCorners(std::span<const Vec3> points, CornerLists faces) {
    std::vector<int> uses(points.size());
    for (const std::vector<int>& face : faces) {
        for (const int corner : face) {
            ++uses[corner];
        }
    }
    Polytope hull;
    hull.faces.reserve(faces.size());
    std::vector<int> numbers(points.size(), -1);
    for (std::size_t corner = 0; corner < points.size(); ++corner) {
        if (uses[corner] >= 3) {
            numbers[corner] = static_cast<int>(hull.vertices.size());
            hull.vertices.push_back(points[corner]);
        }
    }
    for (std::vector<int>& face : faces) {
        std::erase_if(face, [&](int corner) { return numbers[corner] < 0; });
        for (int& corner : face) {
            corner = numbers[corner];
        }
        if (face.size() >= 3) {
            hull.addFace(std::move(face));
        }
    }
    return hull;
}

Polytope hullWith(std::span<const Vec3> points, const std::string& options) {
    if (points.size() < 4) {
        throw InputError("", "a hull needs at least 4 points");
    }
    const CloudSpread spread = spreadOf(points);
    if (spread.isFlat()) {
        throw InputError("", "all lie in one plane");
    }
    std::vector<Vec3> unit;
    unit.reserve(points.size());
    for (const Vec3& point : points) {
        unit.emplace_back((point - spread.origin) / spread.length);
    }
    // C- merges coplanar facets and Q12 lets them grow wide. Q5 skips measuring how wide they
    // grew, which only goes into Qhull's report, and can take most of the time. Joggling (QJ)
    // always succeeds, but leaves flat faces in triangles.
    CornerLists faces =
        runQhull(unit, fmt::format("qhull Q12 Q5 C-{} {}", coplanarTolerance, options));
    if (faces.empty()) {
        faces = runQhull(unit, "qhull QJ " + options);
    }
    if (faces.empty()) {
        throw InputError("", "no hull can be found for these points");
    }
    return polytopeOfCorners(points, std::move(faces));
}

} // namespace

std::shared_ptr<const Polytope> sharedHull(std::span<const Vec3> points) {
    static Memo<Polytope> memo;
    return memo.get(points, [&] { return hullWith(points, ""); });
}

Polytope modelHull(std::span<const Vec3> points, std::size_t mostCorners) {
    // Q9 adds the farthest point first, and TA stops after so many beyond the first four.
    const std::string options = fmt::format("Q9 TA{}", mostCorners - 4);
    const CloudSpread spread = spreadOf(points);
    if (!spread.isFlat()) {
        return hullWith(points, options);
    }
    const Vec3 half = sheetThickness * spread.length / 2 * spread.normal;
    std::vector<Vec3> slab;
    for (const Vec3& point : points) {
        const Vec3 level = spread.origin + perpendicularPart(point - spread.origin, spread.normal);
        slab.emplace_back(level + half);
        slab.emplace_back(level - half);
    }
    return hullWith(slab, options);
}

} // namespace polhode
