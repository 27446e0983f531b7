#pragma once

#include "ui/view/gl/lighting.h"

#include <QOpenGLVertexArrayObject>

namespace polhode::ui {

/// Draws grounds and their grids.
class GroundPass {
public:
    GroundPass(Gl& gl, Shaders& shaders);

    /// `shadows` is null where none can fall.
    void draw(const DrawList& list, const Ground& ground, const Camera& camera, double pixelRatio,
              const ShadowMap* shadows);

private:
    Gl& gl_;
    Shaders& shaders_;
    QOpenGLVertexArrayObject noAttributes_;
};

} // namespace polhode::ui
