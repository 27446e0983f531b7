#include "ui/view/gl/screen_regions.h"

#include "ui/view/gl/lighting.h"

#include <algorithm>
#include <numbers>

namespace polhode::ui {
namespace {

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

} // namespace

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

} // namespace polhode::ui
