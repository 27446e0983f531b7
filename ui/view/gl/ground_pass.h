#pragma once

#include "ui/view/gl/lighting.h"
#include "ui/view/gl/texture_cache.h"

namespace polhode::ui {

/// Draws grounds and their grids.
class GroundPass {
public:
    GroundPass(Gl& gl, Shaders& shaders);

    /// `shadows` is null where none can fall.
    void draw(const DrawList& list, const Ground& ground, const Camera& camera, double pixelRatio,
              const ShadowMap* shadows);

    /// Call it before each picture.
    void prepare() { textures_.sweep(); }

private:
    Gl& gl_;
    Shaders& shaders_;
    TextureCache textures_;
};

} // namespace polhode::ui
