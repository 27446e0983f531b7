#pragma once

#include "ui/drawing/camera.h"
#include "ui/drawing/draw_list.h"
#include "ui/view/gl/quality.h"
#include "ui/view/gl/shaders.h"

namespace polhode::ui {

/// Towards the key light: high up, on the left and a little in front.
Vec3 toKeyLight();

/// The key light's depth picture, fitted to the solids near what the camera looks at.
class ShadowMap {
public:
    explicit ShadowMap(Gl& gl);

    /// Returns whether there is any shadow to draw.
    bool fit(const DrawList& list, const Camera& camera, Quality quality);
    /// Makes the map the cleared target of drawing.
    void begin();
    /// Along a side of the map.
    int texels() const { return usedTexels_; }
    /// 0 if there is no shadow.
    double texelSize() const { return active_ ? texelSize_ : 0; }
    const Eigen::Matrix4d& toClip() const { return toClip_; }

    /// Binds the map, and sets the uniforms with which a program looks it up.
    void light(QOpenGLShaderProgram& program) const;

private:
    void allocate(int texels);

    Gl& gl_;
    GlObject texture_{GlObject::Kind::Texture};
    GlObject framebuffer_{GlObject::Kind::Framebuffer};
    Eigen::Matrix4d toClip_ = Eigen::Matrix4d::Identity();
    double texelSize_ = 0;
    int usedTexels_ = 0;
    bool active_ = false;
    bool soft_ = false;
};

} // namespace polhode::ui
