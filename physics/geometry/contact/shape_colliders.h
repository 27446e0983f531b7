#pragma once

#include "physics/geometry/contact/collider.h"

#include <vector>

namespace polhode {

/// A mesh collides by its triangles as scenery, and by its convex hull if it can move.
enum class MeshContact { Triangles, Hull };

std::vector<Collider> collidersOf(const Shape& shape, MeshContact meshes);

} // namespace polhode
