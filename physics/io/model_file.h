#pragma once

#include "physics/geometry/mesh_data.h"

#include <string>

namespace polhode {

/// Whether the name ends as an OBJ, STL, PLY, glTF, GLB or 3MF file's does.
bool isModelFile(const std::string& file);

/// Reads a model with its materials and textures. Throws `InputError` with the file and the cause.
MeshData readModelFile(const std::string& file);

} // namespace polhode
