#pragma once

#include "physics/geometry/ray.h"
#include "physics/scene/view_settings.h"

#include <QPointF>
#include <QSizeF>

namespace polhode::ui {

/// An eye that orbits a target, with z up. Screen points are in logical pixels from the top left.
class Camera {
public:
    explicit Camera(const CameraSettings& settings = {}, const QSizeF& viewport = {640, 480});

    const CameraSettings& settings() const { return settings_; }
    const QSizeF& viewport() const { return viewport_; }

    const Vec3& right() const { return right_; }
    const Vec3& up() const { return up_; }
    /// From the target towards the eye.
    const Vec3& back() const { return back_; }
    Vec3 eye() const { return settings_.target + settings_.distance * back_; }

    /// How far in front of the eye a point lies, and the range of that which is drawn.
    double depthOf(const Vec3& point) const { return (eye() - point).dot(back_); }
    double nearDepth() const;
    double farDepth() const;

    /// The length that one pixel spans at this point (m).
    double pixelSizeAt(const Vec3& point) const;
    QPointF toScreen(const Vec3& point) const;
    Ray rayThrough(const QPointF& pixel) const;
    /// The point under a pixel that is as deep in the view as `reference`.
    Vec3 pointBeside(const Vec3& reference, const QPointF& pixel) const;

    struct Miss {
        double pixels;
        Vec3 point;
    };
    /// How near a straight line passes to a pixel on the screen, and about where.
    Miss missOf(const Vec3& from, const Vec3& to, const QPointF& pixel) const;

    /// Takes points measured from the target, which keeps single precision enough at any place.
    Eigen::Matrix4d toClip() const;

    /// Each gives the settings after a gesture. The scene follows the mouse.
    CameraSettings orbited(const QPointF& drag) const;
    CameraSettings panned(const QPointF& drag) const;
    /// Multiplies the distance, and keeps `anchor` where it is on the screen.
    CameraSettings zoomed(double factor, const Vec3& anchor) const;
    /// From the same direction, centred on `bounds`, which then span `fill` of the view at most.
    CameraSettings framing(const Bounds& bounds, double fill) const;

private:
    CameraSettings settings_;
    QSizeF viewport_;
    Vec3 right_;
    Vec3 up_;
    Vec3 back_;
};

} // namespace polhode::ui
