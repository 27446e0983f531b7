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
    PlacedPatch(const Collider& collider, Transform where)
        : mesh(*std::get<MeshPatch>(collider.geometry).mesh),
          number(std::get<MeshPatch>(collider.geometry).number), patch(mesh.patch(number)),
          scale(std::get<MeshPatch>(collider.geometry).scale), place(std::move(where)),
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

inline Feature featureOfVertex(int vertex) {
    return scatteredFeature(vertex, ~0U);
}

/// The clearance of a pair that is known only to be farther apart than `margin`.
inline double justBeyond(double margin) {
    return std::nextafter(margin, infinity);
}

} // namespace polhode
