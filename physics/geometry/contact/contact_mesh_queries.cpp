// The part of contact_mesh.h that answers the narrow phase, once the mesh is built.

#include "physics/geometry/contact/contact_mesh.h"
#include "physics/geometry/winding.h"

#include <algorithm>

namespace polhode {
namespace {

/// Patches whose axes face a contact within this cosine of each other both have it. With no such
/// margin, a symmetric contact would flicker between them.
constexpr double sharedFacing = 0.02;

/// The edges at a vertex point into a spike, but cancel on a flat. So the normals count this much.
constexpr double inwardNormalWeight = 0.5;

} // namespace

const Vec3& ContactMesh::vertexAcross(const Triangle& own, int edge) const {
    const auto [a, b, c] = triangles_[own.neighbours[edge]].corners;
    return vertices_[a ^ b ^ c ^ own.corners[edge] ^ own.corners[(edge + 1) % 3]];
}

Vec3 ContactMesh::inwardAt(int vertex) const {
    Vec3 sum = Vec3::Zero();
    for (const int t : trianglesAt(vertex)) {
        for (const int corner : triangles_[t].corners) {
            sum += (vertices_[corner] - vertices_[vertex]).normalized();
        }
        sum -= (closed_ ? inwardNormalWeight : 0) * triangles_[t].normal;
    }
    return sum.normalized();
}

Vec3 ContactMesh::inwardAt(const Triangle& own, int edge) const {
    const Vec3& from = vertices_[own.corners[edge]];
    const Vec3 along = (vertices_[own.corners[(edge + 1) % 3]] - from).normalized();
    const auto wingTo = [&](const Vec3& third) -> Vec3 {
        return perpendicularPart(third - from, along).normalized();
    };
    const Vec3 wing = wingTo(vertices_[own.corners[(edge + 2) % 3]]);
    return own.neighbours[edge] < 0 ? wing : (wing + wingTo(vertexAcross(own, edge))).normalized();
}

bool ContactMesh::encloses(const Vec3& point) const {
    const WindingRay ray(point, WindingRay::ways().front());
    const auto reaches = [&](const Bounds& box) { return ray.reaches(box); };
    int winding = 0;
    patchTree_.search(reaches, [&](int number) {
        const Patch& patch = patches_[number];
        patch.tree.search(reaches, [&](int item) {
            const auto [a, b, c] = triangles_[patch.triangles[item]].corners;
            const auto crossing = ray.cross(vertices_[a], vertices_[b], vertices_[c]);
            winding += crossing && crossing->distance > 0 ? crossing->sense : 0;
        });
    });
    return winding > 0;
}

bool ContactMesh::vertexFaces(int vertex, const Vec3& outward) const {
    const double slack = std::max<double>(vertexSlack_[vertex], leastSlack);
    bool fromOutside = !closed_;
    for (const int t : trianglesAt(vertex)) {
        for (const int corner : triangles_[t].corners) {
            const Vec3 edge = vertices_[corner] - vertices_[vertex];
            const double rise = edge.dot(outward);
            if (rise > 0 && square(rise) > square(slack) * edge.squaredNorm()) {
                return false;
            }
        }
        fromOutside = fromOutside || triangles_[t].normal.dot(outward) > 0;
    }
    return fromOutside;
}

bool ContactMesh::edgeFaces(const Triangle& own, int edge, const Vec3& outward) const {
    const Vec3& from = vertices_[own.corners[edge]];
    const Vec3 along = (vertices_[own.corners[(edge + 1) % 3]] - from).normalized();
    const auto fallsAway = [&](const Vec3& third) {
        const Vec3 wing = perpendicularPart(third - from, along);
        return wing.dot(outward) <= own.slack[edge] * wing.norm();
    };
    if (own.slack[edge] == 0 || !fallsAway(vertices_[own.corners[(edge + 2) % 3]])) {
        return false;
    }
    const int across = own.neighbours[edge];
    if (across < 0) {
        return !closed_ || own.normal.dot(outward) > -mostSlack;
    }
    return fallsAway(vertexAcross(own, edge)) &&
           (!closed_ || (own.normal + triangles_[across].normal).dot(outward) > 0);
}

bool ContactMesh::yields(int patch, int rival, const Vec3& outward) const {
    const auto facing = [&](int number) {
        const double cosine = patches_[number].axis.dot(outward);
        return closed_ ? cosine : std::abs(cosine);
    };
    return rival != patch && facing(rival) > facing(patch) + sharedFacing;
}

bool ContactMesh::ownsVertex(int patch, int vertex, const Vec3& outward) const {
    return std::ranges::none_of(trianglesAt(vertex),
                                [&](int t) { return yields(patch, triangles_[t].patch, outward); });
}

bool ContactMesh::ownsEdge(const Triangle& own, int edge, const Vec3& outward) const {
    const int across = own.neighbours[edge];
    return across < 0 || !yields(own.patch, triangles_[across].patch, outward);
}

} // namespace polhode
