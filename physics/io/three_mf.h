#pragma once

#include "physics/geometry/triangle_mesh.h"

#include <string_view>

namespace polhode {

/// The mesh of all build items in a 3MF file except supports, in metres. Assimp is not used, since
/// it reads neither the unit nor the parts that slicers keep in other files. Throws an `InputError`
/// that does not name the file.
TriangleMesh read3mf(std::string_view bytes);

} // namespace polhode
