#pragma once

#include "ui/drawing/camera.h"
#include "ui/drawing/draw_list.h"
#include "ui/view/gl/quality.h"
#include "ui/view/gl/shaders.h"

#include <QRectF>

namespace polhode::ui {

/// Towards the key light: high up, on the left and a little in front.
Vec3 toKeyLight();

/// The part of the screen where solids and their shadows may lie. Only this needs the costly
/// shadow look-ups and multisampling: the rest is ground, which smooths its own lines.
QRectF detailRegion(const DrawList& list, const Camera& camera, bool shadows);

/// The key light's depth picture, fitted to the solids near what the camera looks at.
class ShadowMap {
public:
    explicit ShadowMap(Gl& gl);
    ShadowMap(const ShadowMap&) = delete;
    ShadowMap& operator=(const ShadowMap&) = delete;
    ~ShadowMap();

    /// Whether there is any shadow to draw. If so, the map is now the cleared target of drawing.
    bool begin(const DrawList& list, const Camera& camera, Quality quality);
    const Eigen::Matrix4d& toClip() const { return toClip_; }

    /// Sets the uniforms of light.glsl, and those that lead into it.
    void light(QOpenGLShaderProgram& program) const;

private:
    Gl& gl_;
    GLuint texture_ = 0;
    GLuint framebuffer_ = 0;
    Eigen::Matrix4d toClip_ = Eigen::Matrix4d::Identity();
    double texelSize_ = 0;
    int usedTexels_ = 0;
    bool active_ = false;
    bool soft_ = false;
};

} // namespace polhode::ui
