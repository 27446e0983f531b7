#include "ui/view/gl/lighting.h"

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr int quickShadowTexels = 1024;
constexpr int fullShadowTexels = 2048;
constexpr int fewestShadowTexels = 64;
/// Texels are about this many pixels wide, which softens a shadow's edge and keeps the map small.
constexpr double pixelsPerTexel = 1.6;
/// Shadows are drawn within this many distances of the target, across the light.
constexpr double shadowRange = 1.5;

/// Rows: two directions across the light, and the one along it.
Mat3 lightAxes() {
    Mat3 axes;
    axes.row(2) = -toKeyLight();
    axes.row(0) = perpendicularPart(Vec3::UnitX(), toKeyLight()).normalized();
    axes.row(1) = axes.row(0).cross(axes.row(2));
    return axes;
}

/// In the light's axes, from the target.
Bounds boundsOfCasters(const DrawList& list, const Camera& camera) {
    const Mat3 axes = lightAxes();
    const double aspect = camera.viewport().width() / camera.viewport().height();
    const double range = shadowRange * std::max(1.0, aspect / 2) * camera.settings().distance;
    const Bounds nearby(Vec3(-range, -range, -infinity), Vec3(range, range, infinity));
    Bounds casters;
    for (const Solid& solid : list.solids) {
        if (solid.castsShadow()) {
            const Bounds local = solid.localBounds();
            const Vec3 center =
                axes * (solid.pose.toWorld(local.center()) - camera.settings().target);
            const Vec3 reach =
                (axes * solid.pose.orientation.toRotationMatrix()).cwiseAbs() * local.sizes() / 2;
            if (const Bounds own(center - reach, center + reach); own.intersects(nearby)) {
                casters.extend(own.intersection(nearby));
            }
        }
    }
    return casters;
}

} // namespace

Vec3 toKeyLight() {
    return Vec3(-0.46, -0.26, 0.85).normalized();
}

ShadowMap::ShadowMap(Gl& gl) : gl_(gl) {
    // The lit shaders have its sampler even with no shadows, so it always needs storage.
    allocate(fewestShadowTexels);
    setSampling(gl, GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture_.name(),
                              0);
    const GLenum none = GL_NONE;
    gl.glDrawBuffers(1, &none);
    gl.glReadBuffer(none);
}

void ShadowMap::allocate(int texels) {
    usedTexels_ = texels;
    bindTexture(gl_, TextureUnit::ShadowMap, texture_.name());
    gl_.glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, texels, texels, 0, GL_DEPTH_COMPONENT,
                     GL_FLOAT, nullptr);
}

bool ShadowMap::fit(const DrawList& list, const Camera& camera, Quality quality) {
    const bool wanted = list.shadows && quality != Quality::Bare;
    const Bounds casters = wanted ? boundsOfCasters(list, camera) : Bounds();
    active_ = !casters.isEmpty();
    soft_ = active_ && quality == Quality::Full;
    if (!active_) {
        return false;
    }

    // The texel's size goes in steps and the map keeps to its lattice, so still shadows stay still.
    const double width = casters.sizes().head<2>().maxCoeff();
    constexpr int borderTexels = 12;
    const int shadowTexels =
        std::min(soft_ ? fullShadowTexels : quickShadowTexels, glInteger(gl_, GL_MAX_TEXTURE_SIZE));
    const double finest = std::max(pixelsPerTexel * camera.pixelSizeAt(camera.settings().target),
                                   width / (shadowTexels - borderTexels));
    texelSize_ = std::exp2(std::ceil(4 * std::log2(finest)) / 4);
    int texels = fewestShadowTexels;
    while (texels < shadowTexels && (texels - borderTexels) * texelSize_ < width) {
        texels *= 2;
    }
    if (texels != usedTexels_) {
        allocate(texels);
    }
    const Vec3 center = (casters.center() / texelSize_).array().round() * texelSize_;
    constexpr double spareDepthTexels = 40; // for the rounded centre, and the lift off a surface
    const Vec3 half =
        texelSize_ / 2 * Vec3(texels, texels, casters.sizes().z() / texelSize_ + spareDepthTexels);
    toClip_.topLeftCorner<3, 3>() = half.cwiseInverse().asDiagonal() * lightAxes();
    toClip_.topRightCorner<3, 1>() = -center.cwiseQuotient(half);
    return true;
}

void ShadowMap::begin() {
    bindTexture(gl_, TextureUnit::ShadowMap, 0); // no shader may read it while it is drawn into
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    gl_.glViewport(0, 0, usedTexels_, usedTexels_);
    gl_.glDisable(GL_SCISSOR_TEST);
    gl_.glClear(GL_DEPTH_BUFFER_BIT);
    // The outermost texels stay clear, as all that lies beyond the map reads them.
    gl_.glEnable(GL_SCISSOR_TEST);
    gl_.glScissor(1, 1, usedTexels_ - 2, usedTexels_ - 2);
}

void ShadowMap::light(QOpenGLShaderProgram& program) const {
    bindTexture(gl_, TextureUnit::ShadowMap, texture_.name());
    Eigen::Matrix4d toMap = toClip_;
    toMap.topRows<3>() /= 2;
    toMap.topRightCorner<3, 1>().array() += 0.5;
    program.setUniformValue("toLight", toGl(toKeyLight()));
    program.setUniformValue("toShadow", toGlMatrix(toMap));
    program.setUniformValue("shadowLift", static_cast<float>(2 * texelSize_));
    program.setUniformValue("shadowTaps", active_ ? (soft_ ? 8 : 1) : 0);
    program.setUniformValue("shadowSpread", soft_ ? 1 / static_cast<float>(usedTexels_) : 0.0F);
}

} // namespace polhode::ui
