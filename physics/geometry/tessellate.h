#pragma once

#include "physics/geometry/profile.h"
#include "physics/geometry/triangle_mesh.h"

namespace polhode {

// `segments` is the number of facets in a full turn. Every vertex lies on the exact surface.

/// Texture coordinates go once round in u, and from the profile's start to its end in v.
TriangleMesh tessellate(const Profile& profile, int segments);

/// Empty for a plane or a segment.
TriangleMesh tessellate(const Shape& shape, int segments);

/// A bowl's wall alone, with its exits left open. Each side has its own triangles.
TriangleMesh tessellateWall(const Bowl& bowl, int segments);

} // namespace polhode
