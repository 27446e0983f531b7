#pragma once

#include "physics/scene/scene.h"

namespace polhode {

/// A cube in place of a model that cannot be read, so that the scene opens and can be mended. No
/// run takes a step while it has one.
std::shared_ptr<const MeshData> standInFor(const Mesh& mesh, const std::string& fault);

/// Null if it has none.
const MeshData* standInOf(const Body& body);
const MeshData* standInOf(const Top& top);
/// The first.
const MeshData* standInOf(const Scene& scene);

} // namespace polhode
