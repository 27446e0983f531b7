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

/// The height of the lowest point of their boxes.
double lowestOf(std::span<const Solid> solids);

struct ShadowReach {
    double texel;  ///< its width (m); 0 with no shadows
    double lowest; ///< of the solids that a shadow can fall on
};

/// The part of the screen that would change if one solid were taken away.
QRectF regionOf(const Solid& solid, const DrawList& list, const Camera& camera,
                const ShadowReach& shadows);

/// The key light's depth picture, fitted to the solids near what the camera looks at.
class ShadowMap {
public:
    explicit ShadowMap(Gl& gl);
    ShadowMap(const ShadowMap&) = delete;
    ShadowMap& operator=(const ShadowMap&) = delete;
    ~ShadowMap();

    /// Returns whether there is any shadow to draw.
    bool fit(const DrawList& list, const Camera& camera, Quality quality);
    /// Makes the map the cleared target of drawing.
    void begin();
    /// Along a side of the map.
    int texels() const { return usedTexels_; }
    /// 0 if there is no shadow.
    double texelSize() const { return active_ ? texelSize_ : 0; }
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
