#pragma once

#include "ui/drawing/camera.h"
#include "ui/drawing/draw_list.h"
#include "ui/view/gl/quality.h"

#include <memory>

namespace polhode::ui {

/// An OpenGL framebuffer of any format.
struct RenderTarget {
    unsigned framebuffer = 0;
    QSize pixels;
};

/// Draws a list into any framebuffer of an OpenGL 3.3 core context. That context must be current
/// whenever the renderer is made or used, and when it is destroyed unless it has been lost.
class Renderer {
public:
    Renderer();
    ~Renderer();

    /// Returns false, and draws nothing, if the target is too large for the driver. Throws
    /// `std::runtime_error` if the driver refuses a shader.
    bool draw(const DrawList& list, const Camera& camera, Quality quality,
              const RenderTarget& target);

private:
    struct Passes;
    std::unique_ptr<Passes> passes_;
};

} // namespace polhode::ui
