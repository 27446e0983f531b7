#pragma once

#include "physics/geometry/mass_properties.h"
#include "physics/geometry/triangle_mesh.h"

namespace polhode {

/// Triangles with no border, which run counter-clockwise seen from outside the solid. They are
/// grouped in shells. No shell crosses itself, but each may cross others.
struct ClosedSurface {
    std::vector<Vec3> vertices;
    std::vector<std::array<int, 3>> triangles;
    std::vector<int> shells; ///< of each triangle, numbered from 0
    int shellCount = 0;

    /// The other's shells stay shells of their own.
    void append(const ClosedSurface& other, const Pose& pose);
};

/// As one shell.
ClosedSurface closedSurfaceOf(const TriangleMesh& mesh);

/// At unit density, of the space within the surface. Where shells overlap it counts once.
MassProperties filledSpaceOf(const ClosedSurface& surface);

} // namespace polhode
