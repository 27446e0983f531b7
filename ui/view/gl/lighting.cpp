#include "ui/view/gl/lighting.h"

#include <algorithm>
#include <numbers>
#include <utility>

namespace polhode::ui {
namespace {

constexpr int quickShadowTexels = 1024;
constexpr int fullShadowTexels = 2048;
constexpr int fewestShadowTexels = 64;
/// Texels are about this many pixels wide, which softens a shadow's edge and keeps the map small.
constexpr double pixelsPerTexel = 1.6;
/// Shadows are drawn within this many distances of the target, across the light.
constexpr double shadowRange = 1.5;
/// Room for the selection's outline and a shadow's soft edge.
constexpr double regionMarginPixels = 10;
/// Room for a hairline and a smoothed edge.
constexpr double edgeMarginPixels = 3;
/// A shadow's soft edge, and the lift of a surface towards the light, reach this many texels.
constexpr double shadowBlurTexels = 5.5;
/// With more solids than this, the region costs more to find than it is likely to save.
constexpr std::size_t mostSolidsForRegion = 200;

/// The corners of a prism round it. That of a solid of revolution has eight sides, so that it is
/// tight however far a top has spun.
std::vector<Vec3> cornersOf(const Solid& solid, double padding = 0) {
    constexpr double cut = std::numbers::sqrt2 - 1;
    const Bounds local = solid.localBounds();
    const Vec3 half = local.sizes() / 2 + Vec3::Constant(padding);
    const bool isRound = std::holds_alternative<Profile>(solid.figure->form());
    std::vector<Vec3> corners;
    const auto add = [&](const Vec3& share) {
        corners.push_back(solid.pose.toWorld(local.center() + half.cwiseProduct(share)));
    };
    for (int i = 0; i < 8; ++i) {
        const Vec3 sign =
            Bounds(-Vec3::Ones(), Vec3::Ones()).corner(static_cast<Bounds::CornerType>(i));
        if (isRound) {
            add({cut * sign.x(), sign.y(), sign.z()});
        }
        add({sign.x(), (isRound ? cut : 1) * sign.y(), sign.z()});
    }
    return corners;
}

/// Where a point's shadow falls on the plane of a ground.
Vec3 shadowOn(const Ground& ground, const Vec3& point) {
    const Vec3 normal = ground.pose.orientation * Vec3::UnitZ();
    const double height = (point - ground.pose.position).dot(normal);
    const double rise = toKeyLight().dot(normal);
    return rise > 0 ? point - height / rise * toKeyLight() : point;
}

/// The box on the screen round some points.
class ScreenRegion {
public:
    explicit ScreenRegion(const Camera& camera) : camera_(camera) {}

    void include(const Vec3& point) {
        passesEye_ |=
            !camera_.settings().orthographic && camera_.depthOf(point) < camera_.nearDepth();
        const QPointF pixel = camera_.toScreen(point);
        box_.extend(Vec2(pixel.x(), pixel.y()));
    }

    void includeShadows(const Vec3& point, std::span<const Ground> grounds) {
        for (const Ground& ground : grounds) {
            if (ground.kind == Ground::Kind::Surface) {
                include(shadowOn(ground, point));
            }
        }
    }

    /// With a margin in pixels, and within the view.
    QRectF rect(double margin) const {
        const QRectF whole({}, camera_.viewport());
        if (passesEye_ || box_.isEmpty()) {
            return passesEye_ ? whole : QRectF();
        }
        const Vec2 low = box_.min().array() - margin;
        const Vec2 high = box_.max().array() + margin;
        return QRectF(QPointF(low.x(), low.y()), QPointF(high.x(), high.y())) & whole;
    }

private:
    const Camera& camera_;
    Eigen::AlignedBox2d box_;
    bool passesEye_ = false;
};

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
    const Bounds near(Vec3(-range, -range, -infinity), Vec3(range, range, infinity));
    Bounds casters;
    for (const Solid& solid : list.solids) {
        if (solid.castsShadow()) {
            const Bounds local = solid.localBounds();
            const Vec3 center =
                axes * (solid.pose.toWorld(local.center()) - camera.settings().target);
            const Vec3 reach =
                (axes * solid.pose.orientation.toRotationMatrix()).cwiseAbs() * local.sizes() / 2;
            if (const Bounds own(center - reach, center + reach); own.intersects(near)) {
                casters.extend(own.intersection(near));
            }
        }
    }
    return casters;
}

} // namespace

Vec3 toKeyLight() {
    return Vec3(-0.46, -0.26, 0.85).normalized();
}

QRectF detailRegion(const DrawList& list, const Camera& camera, bool shadows) {
    if (list.solids.size() > mostSolidsForRegion) {
        return {{}, camera.viewport()};
    }
    ScreenRegion region(camera);
    for (const Solid& solid : list.solids) {
        for (const Vec3& corner : cornersOf(solid)) {
            region.include(corner);
            if (shadows) {
                region.includeShadows(corner, list.grounds);
            }
        }
    }
    return region.rect(regionMarginPixels);
}

double lowestOf(std::span<const Solid> solids) {
    double lowest = infinity;
    for (const Solid& solid : solids) {
        for (const Vec3& corner : cornersOf(solid)) {
            lowest = std::min(lowest, corner.z());
        }
    }
    return lowest;
}

QRectF regionOf(const Solid& solid, const DrawList& list, const Camera& camera,
                const ShadowReach& shadows) {
    const bool casts = shadows.texel > 0 && solid.castsShadow();
    const Vec3 light = toKeyLight();
    ScreenRegion region(camera);
    for (const Vec3& corner : cornersOf(solid, casts ? shadowBlurTexels * shadows.texel : 0)) {
        region.include(corner);
        if (casts) {
            region.include(corner - std::max(corner.z() - shadows.lowest, 0.0) / light.z() * light);
            region.includeShadows(corner, list.grounds);
        }
    }
    return region.rect(solid.selected ? regionMarginPixels : edgeMarginPixels);
}

ShadowMap::ShadowMap(Gl& gl) : gl_(gl) {
    gl.glGenTextures(1, &texture_);
    gl.glBindTexture(GL_TEXTURE_2D, texture_);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
        gl.glTexParameteri(GL_TEXTURE_2D, filter, GL_LINEAR);
    }
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
        gl.glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    }
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl.glGenFramebuffers(1, &framebuffer_);
    gl.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture_, 0);
    const GLenum none = GL_NONE;
    gl.glDrawBuffers(1, &none);
    gl.glReadBuffer(none);
}

ShadowMap::~ShadowMap() {
    gl_.glDeleteFramebuffers(1, &framebuffer_);
    gl_.glDeleteTextures(1, &texture_);
}

bool ShadowMap::fit(const DrawList& list, const Camera& camera, Quality quality) {
    const bool wanted = list.shadows && quality != Quality::Bare;
    const Bounds casters = wanted ? boundsOfCasters(list, camera) : Bounds();
    active_ = !casters.isEmpty();
    soft_ = active_ && quality == Quality::Full;
    gl_.glBindTexture(GL_TEXTURE_2D, texture_);
    if (!active_) {
        return false;
    }

    // The texel's size goes in steps and the map keeps to its lattice, so still shadows stay still.
    const double width = casters.sizes().head<2>().maxCoeff();
    constexpr int borderTexels = 12;
    const int shadowTexels = soft_ ? fullShadowTexels : quickShadowTexels;
    const double finest = std::max(pixelsPerTexel * camera.pixelSizeAt(camera.settings().target),
                                   width / (shadowTexels - borderTexels));
    texelSize_ = std::exp2(std::ceil(4 * std::log2(finest)) / 4);
    int texels = fewestShadowTexels;
    while (texels < shadowTexels && (texels - borderTexels) * texelSize_ < width) {
        texels *= 2;
    }
    if (std::exchange(usedTexels_, texels) != texels) {
        gl_.glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, texels, texels, 0,
                         GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    }
    const Vec3 center = (casters.center() / texelSize_).array().round() * texelSize_;
    const Vec3 half = texelSize_ / 2 * Vec3(texels, texels, casters.sizes().z() / texelSize_ + 40);
    toClip_.topLeftCorner<3, 3>() = half.cwiseInverse().asDiagonal() * lightAxes();
    toClip_.topRightCorner<3, 1>() = -center.cwiseQuotient(half);
    return true;
}

void ShadowMap::begin() {
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl_.glViewport(0, 0, usedTexels_, usedTexels_);
    gl_.glDisable(GL_SCISSOR_TEST);
    gl_.glClear(GL_DEPTH_BUFFER_BIT);
    // The outermost texels stay clear, as all that lies beyond the map reads them.
    gl_.glEnable(GL_SCISSOR_TEST);
    gl_.glScissor(1, 1, usedTexels_ - 2, usedTexels_ - 2);
}

void ShadowMap::light(QOpenGLShaderProgram& program) const {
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
