#pragma once

#include "physics/geometry/triangle_mesh.h"

#include <string_view>

namespace polhode {

/// All that a 3MF file builds, in metres, but for supports. Assimp reads neither its unit nor the
/// parts that slicers keep in other files. Throws `InputError`, which does not name the file.
TriangleMesh read3mf(std::string_view bytes);

} // namespace polhode
