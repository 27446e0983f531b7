#include "ui/drawing/markers.h"

namespace polhode::ui {

std::vector<Vec3> ringLine(const Vec3& center, double radiusPixels, const Camera& camera) {
    constexpr int sides = 16;
    const double radius = radiusPixels * camera.pixelSizeAt(center);
    std::vector<Vec3> points;
    points.reserve(sides + 1);
    for (int i = 0; i <= sides; ++i) {
        const double angle = 2 * pi * i / sides;
        points.emplace_back(
            center + radius * (std::cos(angle) * camera.right() + std::sin(angle) * camera.up()));
    }
    return points;
}

Stroke squareMarker(const Vec3& center, double sidePixels, const QColor& color,
                    const Camera& camera) {
    const Vec3 half = sidePixels / 2 * camera.pixelSizeAt(center) * camera.right();
    return {.points = {center - half, center + half},
            .color = color,
            .width = sidePixels,
            .onTop = true};
}

} // namespace polhode::ui
