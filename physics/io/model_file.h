#pragma once

#include "physics/geometry/mesh_data.h"

#include <string>

namespace polhode {

/// Whether the file's extension is that of OBJ, STL, PLY, glTF, GLB or 3MF.
bool isModelFile(const std::string& file);

/// Reads a model with its materials and textures. Throws `InputError` with the file and the cause.
MeshData readModelFile(const std::string& file);

} // namespace polhode
