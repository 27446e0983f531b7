#pragma once

#include "physics/geometry/bounds_tree.h"

#include <array>
#include <span>
#include <vector>

namespace polhode {

struct MeshData;

/// A model's triangles, prepared for contact, in the model's own units.
///
/// Triangles in one plane form a *face*, and neighbouring faces that point nearly one way form a
/// *patch*. A patch is one collider, so it has one manifold with each piece that it touches.
///
/// An edge or a vertex makes contact only along the normals of its Voronoi region, so nothing
/// catches on the edges within a smooth surface. Where patches meet, such a contact belongs to the
/// one that faces it best. A closed mesh is touched from outside, and any other from either side.
class ContactMesh {
public:
    /// A crease admits normals as far beyond its region as it turns, within these limits (rad). So
    /// the corners of a face that is about to land flat are known a step ahead.
    static constexpr double leastSlack = 1e-3;
    static constexpr double mostSlack = 0.1;

    struct Triangle {
        std::array<int, 3> corners;
        std::array<int, 3> neighbours; ///< across the edge from each corner to the next, or -1
        /// How far (rad) a normal may lie outside each edge's region. It is 0 for an edge that is
        /// flat or hollow, which nothing can touch first.
        std::array<float, 3> slack{};
        int face = -1;
        int patch = -1;
        Vec3 normal;
    };

    struct Patch {
        Vec3 axis; ///< the normal of its largest face
        std::vector<int> triangles;
        BoundsTree tree;           ///< over `triangles`
        std::vector<int> vertices; ///< those for which `isCorner` holds come first
        std::size_t cornerCount = 0;
        Bounds bounds;
        double lowest = infinity; ///< of its points, along the axis
        double highest = -infinity;
        double halfThickness = 0; ///< of the solid behind it, where that is thinnest
        bool isFlat = true;
    };

    explicit ContactMesh(const MeshData& data);

    bool isClosed() const { return closed_; }
    const Bounds& bounds() const { return bounds_; }
    const Vec3& vertex(int number) const { return vertices_[number]; }
    const Triangle& triangle(int number) const { return triangles_[number]; }
    const Patch& patch(int number) const { return patches_[number]; }
    int patchCount() const { return static_cast<int>(patches_.size()); }

    std::span<const int> trianglesAt(int vertex) const {
        return std::span(fans_).subspan(fanStarts_[vertex],
                                        fanStarts_[vertex + 1] - fanStarts_[vertex]);
    }

    /// Whether a vertex can touch a plane first. One within a face or a straight crease cannot.
    bool isCorner(int vertex) const { return vertexSlack_[vertex] > 0; }
    /// The third corner of the neighbour across an edge, which must have one.
    const Vec3& vertexAcross(const Triangle& own, int edge) const;

    /// A direction into the middle of what lies behind a vertex or an edge.
    Vec3 inwardAt(int vertex) const;
    Vec3 inwardAt(const Triangle& own, int edge) const;
    /// Whether a point is inside. The mesh must be closed.
    bool encloses(const Vec3& point) const;

    // `outward` is a unit normal that points away from the mesh.
    bool vertexFaces(int vertex, const Vec3& outward) const;
    bool edgeFaces(const Triangle& own, int edge, const Vec3& outward) const;
    bool ownsVertex(int patch, int vertex, const Vec3& outward) const;
    bool ownsEdge(const Triangle& own, int edge, const Vec3& outward) const;

private:
    bool yields(int patch, int rival, const Vec3& outward) const;

    void linkVertices();
    /// Returns the triangles of each face, the largest face first.
    std::vector<std::vector<int>> findFaces();
    void findCreases();
    /// A vertex keeps its slack only on the border, or where three faces meet.
    void keepCorners(const std::vector<bool>& onBorder);
    void growPatches(const std::vector<std::vector<int>>& faces);
    void measure(Patch& patch, const MeshData& data) const;

    bool closed_;
    Bounds bounds_;
    std::vector<Vec3> vertices_;
    std::vector<Triangle> triangles_;
    std::vector<Patch> patches_;
    BoundsTree patchTree_;
    std::vector<float> vertexSlack_;
    std::vector<int> fans_; ///< the triangles at each vertex, in a row
    std::vector<int> fanStarts_;
};

} // namespace polhode
