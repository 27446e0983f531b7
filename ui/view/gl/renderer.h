#pragma once

#include "ui/drawing/camera.h"
#include "ui/drawing/draw_list.h"
#include "ui/view/gl/quality.h"

#include <memory>

namespace polhode::ui {

/// An OpenGL framebuffer with one sample a pixel.
struct RenderTarget {
    unsigned framebuffer = 0;
    QSize pixels;
};

/// Draws a list into any framebuffer of an OpenGL 3.3 core context. That context must be current
/// whenever the renderer is made, used or destroyed.
class Renderer {
public:
    Renderer();
    ~Renderer();

    /// Throws `std::runtime_error` if the driver refuses a shader.
    void draw(const DrawList& list, const Camera& camera, Quality quality,
              const RenderTarget& target);

private:
    struct Passes;
    std::unique_ptr<Passes> passes_;
};

} // namespace polhode::ui
