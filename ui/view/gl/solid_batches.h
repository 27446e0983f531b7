#pragma once

#include "ui/view/gl/lighting.h"
#include "ui/view/gl/mesh_cache.h"

#include <array>

namespace polhode::ui {

/// What solids must share to be drawn by one call.
struct SolidStyle {
    GpuMesh* mesh = nullptr; ///< null for impostors
    Pattern pattern = Pattern::Plain;
    bool wireframe = false;
    const Picture* texture = nullptr;
    bool vertexColors = false;
    bool twoSided = false;

    bool operator==(const SolidStyle&) const = default;
};

/// One solid's attributes, as solid.vert reads them from location 5 on.
using SolidInstance = std::array<float, 21>;

struct SolidBatch {
    SolidStyle style;
    std::vector<SolidInstance> instances;
};

/// The solids of one picture, for each pass that draws them.
struct SolidBatches {
    std::vector<SolidBatch> casters;
    std::vector<SolidBatch> opaque;
    std::vector<SolidBatch> translucent; ///< from back to front
    std::vector<SolidBatch> selected;
};

/// It uploads the meshes that they need, so a vertex array must be bound.
SolidBatches batchesOf(const DrawList& list, const Camera& camera, const ShadowMap& shadows,
                       MeshCache& meshes);

} // namespace polhode::ui
