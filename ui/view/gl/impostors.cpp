#include "ui/view/gl/impostors.h"

#include <algorithm>

namespace polhode::ui {
namespace {

/// Of its radius on the screen.
constexpr double largestImpostorPixels = 40;

} // namespace

bool suitsImpostor(const Solid& solid, const Camera& camera) {
    const auto* shape = std::get_if<Shape>(&solid.figure->form());
    const double radius = solid.scale.x();
    return shape != nullptr && std::holds_alternative<Sphere>(*shape) &&
           solid.scale == Vec3::Constant(radius) && !solid.wireframe && !solid.selected &&
           !solid.texture && solid.pattern <= Pattern::Quarters && solid.color.alpha() == 255 &&
           radius < largestImpostorPixels * camera.pixelSizeAt(solid.pose.position);
}

bool showsPast(DiscCover& nearer, const Solid& ball, const Camera& camera) {
    // A cell is a logical pixel, in any part of which a sample may lie.
    constexpr double halfDiagonal = 0.75;
    const Vec3& place = ball.pose.position;
    const double depth = camera.depthOf(place);
    if (depth < camera.nearDepth() + ball.scale.x()) {
        return true;
    }
    // Away from the middle of the view, perspective stretches it, and moves it outward.
    const bool flat = camera.settings().orthographic;
    const double stretch = flat ? 1 : (place - camera.eye()).norm() / depth;
    const double radius = ball.scale.x() / camera.pixelSizeAt(place);
    const double margin = halfDiagonal + (flat ? 0 : radius * stretch * ball.scale.x() / depth);
    const QPointF pixel = camera.toScreen(place);
    return nearer.add({pixel.x(), pixel.y()}, radius - margin, stretch * radius + margin);
}

std::vector<const Solid*> shadowCastersAmong(std::span<const Solid* const> balls,
                                             const Camera& camera, const ShadowMap& shadows) {
    constexpr double rasterMargin = 0.1; // texels, for the rasteriser's rounding
    const Vec3 toLight = toKeyLight();
    std::vector<std::pair<double, const Solid*>> byDepth;
    byDepth.reserve(balls.size());
    for (const Solid* ball : balls) {
        byDepth.emplace_back(-toLight.dot(ball->pose.position), ball);
    }
    std::ranges::sort(byDepth);

    DiscCover nearer({shadows.texels(), shadows.texels()});
    std::vector<const Solid*> casters;
    for (const auto& [depth, ball] : byDepth) {
        const Eigen::Vector4d clip =
            shadows.toClip() * (ball->pose.position - camera.settings().target).homogeneous();
        const double radius = ball->scale.x() / shadows.texelSize();
        if (nearer.add((clip.head<2>() + Vec2::Ones()) * shadows.texels() / 2,
                       radius - rasterMargin, radius + rasterMargin)) {
            casters.push_back(ball);
        }
    }
    return casters;
}

} // namespace polhode::ui
