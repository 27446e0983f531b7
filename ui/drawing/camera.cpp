#include "ui/drawing/camera.h"

#include <algorithm>

namespace polhode::ui {
namespace {

/// tan 15 deg: a long lens, which keeps balls round at the edge of a wide view.
constexpr double halfViewSlope = 0.2679491924311227;
/// From a tenth of a millimetre across to tens of kilometres.
constexpr double closestDistance = 2e-4;
constexpr double farthestDistance = 1e5;
constexpr double orbitPerPixel = 0.006;

// The drawn range of depth, in distances to the target. 24 bits of depth then resolve a hundredth
// of a pixel at the target.
constexpr double nearDistances = 0.02;
constexpr double farDistances = 1000;
constexpr double orthographicDistances = 100;

} // namespace

Camera::Camera(const CameraSettings& settings, const QSizeF& viewport)
    : settings_(settings), viewport_(viewport.expandedTo({1, 1})) {
    settings_.distance = std::clamp(settings.distance, closestDistance, farthestDistance);
    settings_.elevation = std::clamp(settings.elevation, -pi / 2, pi / 2);
    const Vec3 level(std::cos(settings.azimuth), std::sin(settings.azimuth), 0);
    back_ = std::cos(settings_.elevation) * level + std::sin(settings_.elevation) * Vec3::UnitZ();
    right_ = Vec3::UnitZ().cross(level);
    up_ = back_.cross(right_);
}

double Camera::nearDepth() const {
    return settings_.distance * (settings_.orthographic ? -orthographicDistances : nearDistances);
}

double Camera::farDepth() const {
    return settings_.distance * (settings_.orthographic ? orthographicDistances : farDistances);
}

double Camera::pixelSizeAt(const Vec3& point) const {
    const double depth =
        settings_.orthographic ? settings_.distance : std::max(depthOf(point), nearDepth());
    return 2 * halfViewSlope * depth / viewport_.height();
}

QPointF Camera::toScreen(const Vec3& point) const {
    const Vec3 offset = (point - settings_.target) / pixelSizeAt(point);
    return {viewport_.width() / 2 + offset.dot(right_), viewport_.height() / 2 - offset.dot(up_)};
}

Vec3 Camera::pointBeside(const Vec3& reference, const QPointF& pixel) const {
    const QPointF shift = (pixel - toScreen(reference)) * pixelSizeAt(reference);
    return reference + shift.x() * right_ - shift.y() * up_;
}

Ray Camera::rayThrough(const QPointF& pixel) const {
    const Vec3 through = pointBeside(settings_.target, pixel);
    constexpr double catchPixels = 5;
    const double reach = catchPixels * pixelSizeAt(settings_.target);
    if (settings_.orthographic) {
        return {through + (settings_.distance - nearDepth()) * back_, -back_, reach};
    }
    return {eye(), (through - eye()).normalized(), 0, reach / settings_.distance};
}

Camera::Miss Camera::missOf(const Vec3& from, const Vec3& to, const QPointF& pixel) const {
    const auto offset = [&](const Vec3& point) {
        const QPointF seen = toScreen(point) - pixel;
        return Vec2(seen.x(), seen.y());
    };
    const Vec2 start = offset(from);
    const Vec2 along = offset(to) - start;
    const double share =
        along.isZero() ? 0 : std::clamp(-start.dot(along) / along.squaredNorm(), 0.0, 1.0);
    return {(start + share * along).norm(), from + share * (to - from)};
}

Eigen::Matrix4d Camera::toClip() const {
    const auto row = [](const Vec3& v, double w) {
        return Eigen::RowVector4d(v[0], v[1], v[2], w);
    };
    const Eigen::RowVector4d depth = row(-back_, settings_.distance);
    const Eigen::RowVector4d one = row(Vec3::Zero(), 1);
    const double n = nearDepth();
    const double f = farDepth();
    Eigen::Matrix4d matrix;
    matrix.row(0) = row(right_, 0) * viewport_.height() / (viewport_.width() * halfViewSlope);
    matrix.row(1) = row(up_, 0) / halfViewSlope;
    if (settings_.orthographic) {
        matrix.row(2) = settings_.distance * (2 * depth - (f + n) * one) / (f - n);
        matrix.row(3) = settings_.distance * one;
    } else {
        matrix.row(2) = ((f + n) * depth - 2 * f * n * one) / (f - n);
        matrix.row(3) = depth;
    }
    return matrix;
}

CameraSettings Camera::orbited(const QPointF& drag) const {
    CameraSettings next = settings_;
    next.azimuth = std::remainder(next.azimuth - orbitPerPixel * drag.x(), 2 * pi);
    next.elevation = std::clamp(next.elevation + orbitPerPixel * drag.y(), -pi / 2, pi / 2);
    return next;
}

CameraSettings Camera::panned(const QPointF& drag) const {
    CameraSettings next = settings_;
    next.target -= pixelSizeAt(next.target) * (drag.x() * right_ - drag.y() * up_);
    return next;
}

CameraSettings Camera::zoomed(double factor, const Vec3& anchor) const {
    CameraSettings next = settings_;
    next.distance = std::clamp(factor * next.distance, closestDistance, farthestDistance);
    next.target = anchor + (next.target - anchor) * (next.distance / settings_.distance);
    return next;
}

CameraSettings Camera::framing(const Bounds& bounds, double fill) const {
    CameraSettings next = settings_;
    next.target = bounds.center();
    next.distance = closestDistance;
    const double aspect = viewport_.width() / viewport_.height();
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 offset = bounds.corner(static_cast<Bounds::CornerType>(corner)) - next.target;
        const double reach =
            std::max(std::abs(offset.dot(right_)) / aspect, std::abs(offset.dot(up_)));
        const double nearer = next.orthographic ? 0 : offset.dot(back_);
        next.distance = std::max(next.distance, nearer + reach / (fill * halfViewSlope));
    }
    return next;
}

} // namespace polhode::ui
