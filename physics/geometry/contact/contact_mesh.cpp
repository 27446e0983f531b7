#include "physics/geometry/contact/contact_mesh.h"

#include "physics/geometry/closed_mesh.h"
#include "physics/geometry/contact/transform.h"
#include "physics/geometry/mesh_data.h"
#include "physics/geometry/ray_primitives.h"

#include <algorithm>
#include <numeric>

namespace polhode {
namespace {

/// A vertex within this share of the largest coordinate of a plane lies in it: a float's rounding.
constexpr double inPlaneShare = 2e-7;
/// cos 0.5 deg. A sliver's corners may all be in a plane that the sliver is not parallel to.
constexpr double inPlaneCosine = 0.99996;
/// cos 15 deg, from a patch's axis. A patch has one tangent plane for its friction.
constexpr double patchCosine = 0.966;

/// A patch grows no farther from its first face than this share of the model's size. One that went
/// round a ring would have bounds that hold all that is near the ring.
constexpr double patchReachShare = 0.1;

constexpr std::size_t thicknessSamples = 8;
/// A wall counts as no thinner than this share of the model's size, so that steps stay finite.
constexpr double thinnestMeshWall = 1e-3;

/// The distance from a point of the surface, straight through the solid, to its other side.
double depthBehind(const MeshData& data, const Ray& ray) {
    const double leastDepth = inPlaneShare * ray.origin.norm();
    double depth = infinity;
    data.tree.search(
        [&](const Bounds& box) {
            const auto passage = passThrough(ray, widened(box, faceOverlap * box.sizes().sum()));
            return passage && passage->exit >= 0 && passage->entry.distance < depth;
        },
        [&](int triangle) {
            const auto [a, b, c] = data.triangles[triangle];
            const auto hit =
                enterTriangle(ray, data.vertices[a], data.vertices[c], data.vertices[b]);
            depth = hit && hit->distance > leastDepth ? std::min(depth, hit->distance) : depth;
        });
    return depth;
}

} // namespace

ContactMesh::ContactMesh(const MeshData& data) : closed_(data.closed), vertices_(data.vertices) {
    const std::vector<std::array<int, 3>> neighbours = neighboursOf(data.triangles);
    triangles_.reserve(data.triangles.size());
    for (std::size_t t = 0; t < data.triangles.size(); ++t) {
        const auto [a, b, c] = data.triangles[t];
        const Vec3 area = (vertices_[b] - vertices_[a]).cross(vertices_[c] - vertices_[a]);
        triangles_.push_back(
            {.corners = {a, b, c}, .neighbours = neighbours[t], .normal = area.normalized()});
        bounds_.extend(vertices_[a]).extend(vertices_[b]).extend(vertices_[c]);
    }
    linkVertices();
    growPatches(findFaces());
    findCreases();
    std::vector<Bounds> boxes;
    for (Patch& patch : patches_) {
        measure(patch, data);
        boxes.push_back(patch.bounds);
    }
    patchTree_.build(boxes);
}

void ContactMesh::linkVertices() {
    fanStarts_.assign(vertices_.size() + 1, 0);
    for (const Triangle& own : triangles_) {
        for (const int corner : own.corners) {
            ++fanStarts_[corner];
        }
    }
    std::partial_sum(fanStarts_.begin(), fanStarts_.end(), fanStarts_.begin());
    fans_.resize(3 * triangles_.size());
    for (int t = 0; t < std::ssize(triangles_); ++t) {
        for (const int corner : triangles_[t].corners) {
            fans_[--fanStarts_[corner]] = t;
        }
    }
}

std::vector<std::vector<int>> ContactMesh::findFaces() {
    const double tolerance =
        inPlaneShare * bounds_.min().cwiseAbs().cwiseMax(bounds_.max().cwiseAbs()).maxCoeff();
    std::vector<double> areas;
    for (const Triangle& own : triangles_) {
        const auto [a, b, c] = own.corners;
        areas.push_back((vertices_[b] - vertices_[a]).cross(vertices_[c] - vertices_[a]).norm());
    }
    // The largest triangles have the truest normals, so they start the faces.
    std::vector<int> seeds(triangles_.size());
    std::iota(seeds.begin(), seeds.end(), 0);
    std::ranges::stable_sort(seeds, std::greater(), [&](int t) { return areas[t]; });
    std::vector<std::vector<int>> faces;
    for (const int seed : seeds) {
        Triangle& first = triangles_[seed];
        if (first.face >= 0) {
            continue;
        }
        const auto isInPlane = [&](int corner) {
            return std::abs(first.normal.dot(vertices_[corner] - vertices_[first.corners[0]])) <=
                   tolerance;
        };
        first.face = static_cast<int>(faces.size());
        std::vector<int>& face = faces.emplace_back(1, seed);
        for (std::size_t i = 0; i < face.size(); ++i) {
            for (const int t : triangles_[face[i]].neighbours) {
                if (t >= 0 && triangles_[t].face < 0 &&
                    triangles_[t].normal.dot(first.normal) > inPlaneCosine &&
                    std::ranges::all_of(triangles_[t].corners, isInPlane)) {
                    triangles_[t].face = first.face;
                    areas[seed] += areas[t];
                    face.push_back(t);
                }
            }
        }
    }
    std::ranges::stable_sort(faces, std::greater(),
                             [&](const std::vector<int>& face) { return areas[face.front()]; });
    return faces;
}

void ContactMesh::growPatches(const std::vector<std::vector<int>>& faces) {
    std::vector<const std::vector<int>*> trianglesOfFace(faces.size());
    for (const std::vector<int>& face : faces) {
        trianglesOfFace[triangles_[face.front()].face] = &face;
    }
    const auto middleOf = [&](const std::vector<int>& face) -> Vec3 {
        const auto [a, b, c] = triangles_[face.front()].corners;
        return Bounds(vertices_[a]).extend(vertices_[b]).extend(vertices_[c]).center();
    };
    const double reach = patchReachShare * bounds_.sizes().norm();
    for (const std::vector<int>& seed : faces) {
        if (triangles_[seed.front()].patch >= 0) {
            continue;
        }
        const int number = patchCount();
        Patch& patch = patches_.emplace_back();
        patch.axis = triangles_[seed.front()].normal;
        const auto take = [&](const std::vector<int>& face) {
            for (const int t : face) {
                triangles_[t].patch = number;
                patch.triangles.push_back(t);
            }
        };
        take(seed);
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
        for (std::size_t i = 0; i < patch.triangles.size(); ++i) {
            for (const int t : triangles_[patch.triangles[i]].neighbours) {
                if (t < 0 || triangles_[t].patch >= 0) {
                    continue;
                }
                const std::vector<int>& face = *trianglesOfFace[triangles_[t].face];
                if (triangles_[t].normal.dot(patch.axis) > patchCosine &&
                    (middleOf(face) - middleOf(seed)).norm() <= reach) {
                    take(face);
                    patch.isFlat = false;
                }
            }
        }
    }
}

void ContactMesh::findCreases() {
    vertexSlack_.assign(vertices_.size(), 0);
    std::vector<bool> onBorder(vertices_.size());
    for (Triangle& own : triangles_) {
        for (int edge = 0; edge < 3; ++edge) {
            const int across = own.neighbours[edge];
            double turn = mostSlack;
            if (across >= 0) {
                const Triangle& other = triangles_[across];
                const bool hollow = closed_ && own.normal.dot(vertexAcross(own, edge) -
                                                              vertices_[own.corners[edge]]) > 0;
                if (hollow || other.face == own.face) {
                    continue;
                }
                turn = (own.normal - other.normal).norm();
            }
            own.slack[edge] = static_cast<float>(std::min(turn + leastSlack, mostSlack));
            for (const int end : {own.corners[edge], own.corners[(edge + 1) % 3]}) {
                vertexSlack_[end] = std::max(vertexSlack_[end], own.slack[edge]);
                onBorder[end] = onBorder[end] || across < 0;
            }
        }
    }
    keepCorners(onBorder);
}

void ContactMesh::keepCorners(const std::vector<bool>& onBorder) {
    std::vector<int> faces;
    for (int v = 0; v < std::ssize(vertices_); ++v) {
        faces.clear();
        for (const int t : trianglesAt(v)) {
            if (faces.size() < 3 && std::ranges::find(faces, triangles_[t].face) == faces.end()) {
                faces.push_back(triangles_[t].face);
            }
        }
        vertexSlack_[v] = faces.size() == 3 || onBorder[v] ? vertexSlack_[v] : 0;
    }
}

void ContactMesh::measure(Patch& patch, const MeshData& data) const {
    std::vector<Bounds> boxes;
    for (const int t : patch.triangles) {
        Bounds& box = boxes.emplace_back();
        for (const int corner : triangles_[t].corners) {
            box.extend(vertices_[corner]);
            patch.lowest = std::min(patch.lowest, patch.axis.dot(vertices_[corner]));
            patch.highest = std::max(patch.highest, patch.axis.dot(vertices_[corner]));
            patch.vertices.push_back(corner);
        }
        patch.bounds.extend(box);
    }
    patch.tree.build(boxes);
    std::ranges::sort(patch.vertices, {}, [&](int v) { return std::pair(!isCorner(v), v); });
    patch.vertices.erase(std::ranges::unique(patch.vertices).begin(), patch.vertices.end());
    patch.vertices.shrink_to_fit();
    patch.cornerCount = std::ranges::count_if(patch.vertices, [&](int v) { return isCorner(v); });

    double thickness = closed_ ? bounds_.sizes().minCoeff() : 0;
    const std::size_t stride = 1 + patch.triangles.size() / thicknessSamples;
    for (std::size_t i = 0; closed_ && i < patch.triangles.size(); i += stride) {
        const Triangle& own = triangles_[patch.triangles[i]];
        const auto [a, b, c] = own.corners;
        const Vec3 middle = (vertices_[a] + vertices_[b] + vertices_[c]) / 3;
        thickness = std::min(thickness, depthBehind(data, {middle, -own.normal}));
    }
    patch.halfThickness = std::max(thickness, thinnestMeshWall * bounds_.sizes().norm()) / 2;
}

} // namespace polhode
