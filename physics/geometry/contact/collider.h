#pragma once

#include "physics/geometry/contact/convex.h"
#include "physics/geometry/contact/hollow.h"

#include <variant>

namespace polhode {

class ContactMesh;

/// One of the patches of a model's surface. Every body that uses the model shares its triangles.
struct MeshPatch {
    std::shared_ptr<const ContactMesh> mesh;
    int number = 0;
    double scale = 1;
};

/// A piece of a body that makes contact by itself: a convex solid, or a piece of a surface.
struct Collider {
    using Geometry = std::variant<Revolved, Ellipsoid, Polytope, Plane, BowlFloor, Band, Skirt, Lip,
                                  Strip, MeshPatch>;

    Geometry geometry;
    Transform placement;      ///< in the body's frame
    Bounds bounds;            ///< in its own frame
    double size = 0;          ///< the radius of a ball about the middle of `bounds` that holds it
    double halfThickness = 0; ///< for a surface, of the wall behind it

    bool isPatch() const { return std::holds_alternative<MeshPatch>(geometry); }
    bool isConvex() const {
        return std::holds_alternative<Revolved>(geometry) ||
               std::holds_alternative<Ellipsoid>(geometry) ||
               std::holds_alternative<Polytope>(geometry);
    }
    bool isBall() const {
        const auto* solid = std::get_if<Revolved>(&geometry);
        return solid != nullptr && solid->isBall();
    }
};

Collider makeCollider(Collider::Geometry geometry, const Transform& placement = {});

/// The largest radius of curvature on which a collider can roll (m); 0 for flat faces.
double rollingRadius(const Collider& collider);

} // namespace polhode
