#pragma once

#include "ui/drawing/camera.h"
#include "ui/drawing/draw_list.h"
#include "ui/view/gl/canvas.h"

#include <QOpenGLBuffer>
#include <QOpenGLVertexArrayObject>

namespace polhode::ui {

/// Draws strokes, as ribbons with smooth edges (a core profile has no wide lines), and sprites.
class OverlayPass {
public:
    OverlayPass(Gl& gl, Shaders& shaders);

    void prepare(const DrawList& list, const Camera& camera);
    /// Over a copy of the canvas.
    void drawStrokes(Canvas& canvas);
    void drawSprites(const DrawList& list, const QSize& pixels);

private:
    Gl& gl_;
    Shaders& shaders_;
    QOpenGLVertexArrayObject layout_;
    QOpenGLBuffer ribbons_;
    int ribbonVertices_ = 0;
    GlObject spriteTexture_{GlObject::Kind::Texture};
};

} // namespace polhode::ui
