#pragma once

#include "physics/geometry/contact/placed_patch.h"

namespace polhode {

/// A triangle of a placed patch.
///
/// At a hollow, its face and its edges go on into the solid for a little way. A point that slides
/// into the hollow is then seen coming, and one that has sunk in there is still behind something.
struct PlacedTriangle {
    PlacedTriangle(const PlacedPatch& of, int number)
        : patch(&of), own(&of.mesh.triangle(number)), corners(of.cornersOf(*own)),
          normal(of.place.rotation * own->normal) {}

    const ContactMesh& mesh() const { return patch->mesh; }
    Vec3 local(const Vec3& direction) const { return patch->place.directionToLocal(direction); }
    Vec3 span(int edge) const { return corners[(edge + 1) % 3] - corners[edge]; }
    /// The same from the triangles on both sides.
    std::uint32_t edgeId(int edge) const;

    // `outward` is a contact's normal, which leaves the surface. `ahead` is how far (m) the other
    // body may slide before the next search.

    /// Whether the surface rises beyond an edge.
    bool isHollow(int edge, const Vec3& outward) const;
    /// Whether the face lies under a point.
    bool isUnder(const Vec3& point, const Vec3& outward, double ahead) const;
    /// A quick test that a point of an edge's line is no farther from it than it can be extended.
    bool isNear(int edge, double share, double ahead) const {
        const double beyond = std::max(-share, share - 1);
        return beyond <= 0 || square(beyond) * span(edge).squaredNorm() <= square(extension(ahead));
    }
    /// Whether an edge lies under another that runs along `way`, and crosses its line at `share`.
    bool isUnder(int edge, double share, const Vec3& way, const Vec3& outward, double ahead) const;

    /// Where the lines of a crease and of another edge are nearest, as a share of each.
    std::optional<Vec2> crossing(int edge, const Vec3& from, const Vec3& way) const;

    const PlacedPatch* patch;
    const ContactMesh::Triangle* own;
    std::array<Vec3, 3> corners;
    Vec3 normal;

private:
    double extension(double ahead) const {
        return seamTolerance + std::min(ahead, patch->halfThickness);
    }
};

} // namespace polhode
