#pragma once

#include "physics/geometry/contact/collider.h"
#include "physics/geometry/contact/contact_mesh.h"
#include "physics/geometry/contact/point_choice.h"
#include "physics/geometry/contact/region.h"

namespace polhode {

/// Overlap beyond this (m) is more than the exact step leaves, so it was placed or is yet to be
/// cut.
inline constexpr double sunkDepth = 10 * seamTolerance;

/// A model's patch, scaled and placed in the frame where a contact is worked out.
struct PlacedPatch {
    PlacedPatch(const Collider& collider, const Transform& where)
        : mesh(*std::get<MeshPatch>(collider.geometry).mesh),
          number(std::get<MeshPatch>(collider.geometry).number), patch(mesh.patch(number)),
          scale(std::get<MeshPatch>(collider.geometry).scale), place(where),
          halfThickness(collider.halfThickness) {}

    /// From the model's own units and frame.
    Vec3 pointAt(const Vec3& local) const { return place.toWorld(scale * local); }
    Bounds enclose(const Bounds& local) const {
        return place.enclose({scale * local.min(), scale * local.max()});
    }

    Vec3 vertex(int index) const { return pointAt(mesh.vertex(index)); }
    std::array<Vec3, 3> cornersOf(const ContactMesh::Triangle& triangle) const {
        return {vertex(triangle.corners[0]), vertex(triangle.corners[1]),
                vertex(triangle.corners[2])};
    }
    bool encloses(const Vec3& point) const { return mesh.encloses(place.toLocal(point) / scale); }
    /// Of the whole model.
    double length() const { return scale * mesh.bounds().sizes().norm(); }

    /// Fills an empty manifold with the best of these points.
    void choose(std::vector<ContactPoint>& points, Manifold& manifold) const {
        const Vec3 across = patch.axis.unitOrthogonal();
        choosePoints(points, place.rotation * across, place.rotation * patch.axis.cross(across),
                     manifold);
    }

    const ContactMesh& mesh;
    int number;
    const ContactMesh::Patch& patch;
    double scale;
    Transform place;
    double halfThickness;
};

/// A triangle of a placed patch.
struct PlacedTriangle {
    PlacedTriangle(const PlacedPatch& of, int number)
        : patch(&of), own(&of.mesh.triangle(number)), corners(of.cornersOf(*own)),
          normal(of.place.rotation * own->normal) {}

    const ContactMesh& mesh() const { return patch->mesh; }
    Vec3 local(const Vec3& direction) const { return patch->place.directionToLocal(direction); }
    Vec3 span(int edge) const { return corners[(edge + 1) % 3] - corners[edge]; }
    /// The same from the triangles on both sides.
    std::uint32_t edgeId(int edge) const {
        const auto [low, high] = std::minmax(own->corners[edge], own->corners[(edge + 1) % 3]);
        return scatteredFeature(low, high) >> 2U;
    }

    /// Whether the face lies under a point on the side of `outward`, at this gap. A point that has
    /// sunk behind a hollow edge is over neither of its faces, so there they are widened.
    bool isUnder(const Vec3& point, const Vec3& outward, double gap) const {
        for (int edge = 0; edge < 3; ++edge) {
            const double inside = span(edge).cross(point - corners[edge]).dot(normal);
            const auto isBeyond = [&](double widening) {
                return inside < 0 && square(inside) > square(widening) * span(edge).squaredNorm();
            };
            const auto isHollow = [&] {
                return own->neighbours[edge] >= 0 &&
                       mesh().triangle(own->neighbours[edge]).face != own->face &&
                       outward.dot(patch->pointAt(mesh().vertexAcross(*own, edge)) -
                                   corners[edge]) > 0;
            };
            if (isBeyond(seamTolerance) &&
                (gap >= 0 || isBeyond(seamTolerance - gap) || !isHollow())) {
                return false;
            }
        }
        return true;
    }

    /// Edges are lengthened likewise, for a hollow corner between two.
    bool isOnEdge(int edge, double share, double gap) const {
        const double beyond = std::max(-share, share - 1);
        const double more =
            seamTolerance + std::clamp(-gap, 0.0, mesh().isClosed() ? infinity : sunkDepth);
        return beyond <= 0 || square(beyond) * span(edge).squaredNorm() <= square(more);
    }

    /// Where the lines of a crease and of another edge are nearest, as a share of each.
    std::optional<Vec2> crossing(int edge, const Vec3& from, const Vec3& way) const {
        // Edges that meet at a smaller sine have no definite normal, and their ends stand for them.
        constexpr double leastSine = 1e-3;
        if (own->slack[edge] == 0) {
            return std::nullopt;
        }
        const Vec3 across = span(edge).cross(way);
        const double squared = across.squaredNorm();
        if (squared <= square(leastSine) * span(edge).squaredNorm() * way.squaredNorm()) {
            return std::nullopt;
        }
        const Vec3 lever = across.cross(from - corners[edge]) / squared;
        return Vec2(lever.dot(way), lever.dot(span(edge)));
    }

    const PlacedPatch* patch;
    const ContactMesh::Triangle* own;
    std::array<Vec3, 3> corners;
    Vec3 normal;
};

inline Feature featureOfVertex(int vertex) {
    return scatteredFeature(vertex, ~0U);
}

/// The clearance of a pair that is known only to be farther apart than `margin`.
inline double justBeyond(double margin) {
    return std::nextafter(margin, infinity);
}

} // namespace polhode
