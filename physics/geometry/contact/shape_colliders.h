#pragma once

#include "physics/geometry/contact/collider.h"

#include <vector>

namespace polhode {

/// A mesh collides by its triangles as scenery, and by its convex hull if it can move.
enum class MeshContact { Triangles, Hull };

/// Throws `InputError` if, with those that are `taken`, they are more than a scene may have.
std::vector<Collider> collidersOf(const Shape& shape, MeshContact meshes, std::size_t taken = 0);

} // namespace polhode
