#pragma once

#include "physics/geometry/polygon.h"
#include "physics/geometry/polytope.h"

#include <memory>
#include <vector>

namespace polhode {

/// A body's projected area in any direction, for air drag. It is exact for a convex body. Otherwise
/// it is the lesser of two upper bounds: the projection of all the surface that faces the wind, and
/// that of the convex hull.
struct Silhouette {
    struct Part {
        Mat3 fromBody;
        std::shared_ptr<const Silhouette> silhouette;
    };

    Vec3 round = Vec3::Zero(); ///< an ellipsoid's outlines, seen along x, y and z
    double side = 0;           ///< the outline of round sides, seen across z
    std::vector<Vec3> facets;  ///< flat faces, as normal times area; one of each opposite pair
    double reach = 0;          ///< from the z axis
    std::vector<Vec2> bands;   ///< cones about z, as their (r, z) normal times half their area
    std::vector<Part> parts;
    std::shared_ptr<const Silhouette> envelope; ///< of the hull, if the body may be concave

    /// The projected area along `velocity`, times the speed (m^3/s). `velocity` is in the body's
    /// frame.
    double sweptVolumeRate(const Vec3& velocity) const;
};

Silhouette ellipsoidSilhouette(const Vec3& radii);
/// Of a round solid with flat ends. `side` is the area of its outline, seen across z.
Silhouette drumSilhouette(double radius, double side);
Silhouette polytopeSilhouette(const Polytope& polytope);
/// Of an (r, z) polygon turned about z.
Silhouette bandedSilhouette(const Polygon& outline);

} // namespace polhode
