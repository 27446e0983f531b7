#include "physics/geometry/mesh_data.h"

#include "physics/core/error.h"
#include "physics/geometry/closed_mesh.h"
#include "physics/geometry/contact/contact_mesh.h"
#include "physics/geometry/facets.h"
#include "physics/geometry/hull.h"
#include "physics/geometry/tessellate.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <unordered_map>

namespace polhode {
namespace {

/// Points nearer than this part of the model's size are one: a few roundings of a float.
constexpr double weldTolerance = 1e-6;
/// A closed mesh with less than this part of its hull's volume is a sheet with two sides.
constexpr double leastFill = 1e-9;

/// Holes with more than this share of the area of the triangles are no flaws: the model is a sheet.
/// A box without its lid has a fifth, and half a ball has a half.
constexpr double mostHoleShare = 0.35;

/// Holes are cracks, which nothing is meant to pass, if they have at most the first share of the
/// area, and each is a missing triangle or has at most the second.
constexpr double mostCrackShare = 0.05;
constexpr double widestCrackShare = 5e-4;

/// Gives points that coincide the same number.
class Welder {
public:
    Welder(const Bounds& bounds, std::vector<Vec3>& vertices)
        : origin_(bounds.min()), reach_(weldTolerance * bounds.sizes().norm()),
          vertices_(vertices) {}

    int numberOf(const Vec3& point) {
        const Cell low = cellOf(point - Vec3::Constant(reach_));
        const Cell high = cellOf(point + Vec3::Constant(reach_));
        for (std::int64_t x = low.x(); x <= high.x(); ++x) {
            for (std::int64_t y = low.y(); y <= high.y(); ++y) {
                for (std::int64_t z = low.z(); z <= high.z(); ++z) {
                    if (const std::optional<int> known = findIn({x, y, z}, point)) {
                        return *known;
                    }
                }
            }
        }
        const int number = static_cast<int>(vertices_.size());
        vertices_.push_back(point);
        cells_.emplace(keyOf(cellOf(point)), number);
        return number;
    }

private:
    using Cell = Eigen::Matrix<std::int64_t, 3, 1>;

    /// Cells are much wider than the tolerance, so most points need look in only one.
    Cell cellOf(const Vec3& point) const {
        return ((point - origin_) / (32 * reach_) + Vec3::Constant(0.5)).cast<std::int64_t>();
    }
    static std::int64_t keyOf(const Cell& cell) {
        return cell.x() + (cell.y() << 20) + (cell.z() << 40);
    }
    std::optional<int> findIn(const Cell& cell, const Vec3& point) const {
        for (auto [it, end] = cells_.equal_range(keyOf(cell)); it != end; ++it) {
            if ((vertices_[it->second] - point).norm() <= reach_) {
                return it->second;
            }
        }
        return {};
    }

    Vec3 origin_;
    double reach_;
    std::vector<Vec3>& vertices_;
    std::unordered_multimap<std::int64_t, int> cells_;
};

void weldPieces(MeshData& data) {
    Bounds bounds;
    for (const MeshPiece& piece : data.pieces) {
        bounds.extend(piece.surface.bounds());
    }
    if (bounds.isEmpty() || bounds.sizes().norm() == 0) {
        return;
    }
    Welder welder(bounds, data.vertices);
    for (const MeshPiece& piece : data.pieces) {
        for (const TriangleMesh::Triangle& triangle : piece.surface.triangles) {
            std::array<int, 3> c{};
            std::ranges::transform(triangle, c.begin(), [&](std::uint32_t corner) {
                return welder.numberOf(piece.surface.vertices[corner].position);
            });
            if (c[0] != c[1] && c[1] != c[2] && c[2] != c[0]) {
                data.triangles.push_back(c);
            }
        }
    }
}

/// Keeps the first of the triangles that have the same corners.
void dropRepeatedTriangles(std::vector<std::array<int, 3>>& triangles) {
    const auto sorted = [](std::array<int, 3> corners) {
        std::ranges::sort(corners);
        return corners;
    };
    std::ranges::stable_sort(triangles, {}, sorted);
    triangles.erase(std::ranges::unique(triangles, {}, sorted).begin(), triangles.end());
}

/// Takes the mass from within the surface, if it encloses a volume.
bool fill(MeshData& data, ClosedSurface surface) {
    surface.shells = shellNumbersOf(surface.triangles);
    surface.shellCount = std::ranges::max(surface.shells) + 1;
    const MassProperties inside = filledSpaceOf(surface);
    if (inside.mass <= leastFill * data.solid.mass) {
        return false;
    }
    data.boundary = std::move(surface);
    data.solid = inside;
    return true;
}

void tryAsClosed(MeshData& data) {
    data.closed = data.closed || (windOutward(data.vertices, data.triangles) &&
                                  fill(data, {data.vertices, data.triangles}));
}

double areaOf(std::span<const Vec3> vertices, std::span<const std::array<int, 3>> triangles) {
    double area = 0;
    for (const auto& [a, b, c] : triangles) {
        area += (vertices[b] - vertices[a]).cross(vertices[c] - vertices[a]).norm() / 2;
    }
    return area;
}

void assumeAnInside(MeshData& data) {
    ClosedSurface mended{data.vertices, data.triangles};
    const Holes holes = closeHoles(mended.vertices, mended.triangles);
    const double area = areaOf(data.vertices, data.triangles);
    if (holes.area <= mostHoleShare * area && windOutward(mended.vertices, mended.triangles) &&
        fill(data, std::move(mended))) {
        data.assumption = fmt::format(
            "the model's surface has {} hole{}; its mass assumes a solid with {} closed",
            holes.count, holes.count == 1 ? "" : "s",
            holes.count == 1 ? "that hole" : "those holes");
        if (holes.area <= mostCrackShare * area && holes.widestOpening <= widestCrackShare * area) {
            data.vertices = data.boundary.vertices;
            data.triangles = data.boundary.triangles;
            data.closed = true;
        }
    } else {
        data.boundary = closedSurfaceOf(tessellate(data.hull));
        data.assumption = "the model's surface has no inside; its mass assumes a solid that fills "
                          "its convex hull";
    }
}

/// Whether the surface is that of the hull, to within the rounding of a model file.
bool isItsOwnHull(const MeshData& data) {
    const double tolerance = weldTolerance * math::cbrt(data.solid.mass);
    const auto liesOnHull = [&](const std::array<int, 3>& corners) {
        const Vec3 middle =
            (data.vertices[corners[0]] + data.vertices[corners[1]] + data.vertices[corners[2]]) / 3;
        double height = -infinity;
        for (const Polytope::Face& face : data.hull.faces) {
            height = std::max(height, face.normal.dot(middle) - face.offset);
        }
        return std::abs(height) <= tolerance;
    };
    return data.closed && std::ranges::all_of(data.triangles, liesOnHull);
}

} // namespace

MeshData meshDataOf(std::vector<MeshPiece> pieces) {
    MeshData data{.pieces = std::move(pieces)};
    weldPieces(data);
    const auto isNeedle = [&](const std::array<int, 3>& c) {
        const Vec3 ab = data.vertices[c[1]] - data.vertices[c[0]];
        const Vec3 ac = data.vertices[c[2]] - data.vertices[c[0]];
        return ab.cross(ac).norm() <= weldTolerance * ab.norm() * ac.norm();
    };
    if (std::ranges::all_of(data.triangles, isNeedle)) {
        throw InputError("", "it has no surface");
    }
    data.hull = modelHull(data.vertices);
    data.solid = unitMassProperties(data.hull);
    // Blocks that share a face need both copies of it to close; a face saved twice needs one.
    tryAsClosed(data);
    dropRepeatedTriangles(data.triangles);
    tryAsClosed(data);
    if (!data.closed) {
        assumeAnInside(data);
    }
    // Needles go last, since they close the cracks where a corner meets an edge.
    std::erase_if(data.triangles, isNeedle);

    std::vector<Bounds> boxes;
    std::vector<Vec3> facets;
    for (const auto& [i, j, k] : data.triangles) {
        const Vec3& a = data.vertices[i];
        const Vec3& b = data.vertices[j];
        const Vec3& c = data.vertices[k];
        boxes.push_back(Bounds(a).extend(b).extend(c));
        facets.emplace_back((b - a).cross(c - a) / (data.closed ? 4 : 2));
    }
    data.tree.build(boxes);
    data.facets = mergedFacets(facets);
    if (!isItsOwnHull(data)) {
        data.contact = std::make_shared<const ContactMesh>(data);
    }
    return data;
}

} // namespace polhode
