#pragma once

#include "physics/geometry/profile.h"
#include "physics/scene/frame/frame.h"
#include "ui/drawing/camera.h"

#include <optional>

namespace polhode::ui {

/// A new thing can be lifted, and stay under the same pixels, by bringing it nearer. Under this
/// sine of the camera's elevation, that gains too little height.
inline constexpr double levelViewSine = 0.15;

/// A place to put something: on a surface, or in the air.
struct Spot {
    Vec3 point = Vec3::Zero();
    Vec3 normal = Vec3::UnitZ();
    std::optional<Id> support;
    Pose supportPose; ///< when the spot was found
};

/// The surface under a pixel, or with none, a point in the air. In a planar world, where surfaces
/// are seen edge on, one that passes near the pixel will do.
Spot spotAt(const Frame& frame, const Camera& camera, const QPointF& pixel);

/// Likewise, but not far off towards the horizon: the air over the view's target comes first.
/// In a planar world a point inside something stays there.
Spot nearSpotAt(const Frame& frame, const Camera& camera, const QPointF& pixel);

/// The same spot on its support as that lies now.
Spot carriedAlong(const Spot& spot, const Frame& frame);

/// From the spot to a pixel, along the surface; in a planar world, in that world's plane.
Vec3 dragFrom(const Spot& spot, const Frame& frame, const Camera& camera, const QPointF& pixel);

/// The level direction to the right on the screen.
Vec3 acrossDirection(const Frame& frame, const Camera& camera);
/// The level direction towards the viewer; straight up in a view from above.
Vec3 facingDirection(const Frame& frame, const Camera& camera);
/// The least turn that takes z to a direction. Straight down it is one about y, which suits a
/// planar world too.
Quat tiltToward(const Vec3& direction);

/// The turn about z that takes x to a level direction.
Quat headingOf(const Vec3& direction);

/// Where a pixel is on a plane. If that is seen edge on, beside `point` instead.
Vec3 pointOnPlane(const Vec3& point, const Vec3& normal, const Camera& camera,
                  const QPointF& pixel);
/// From a point to a pixel, in the plane through that point that looks along `facingDirection`, in
/// whole steps unless `step` is 0.
Vec3 uprightOffset(const Vec3& from, const Frame& frame, const Camera& camera, const QPointF& pixel,
                   double step = 0);

/// The nearest of 1, 2 and 5 times a power of ten.
double nearestRoundLength(double length);
/// A round length that suits the zoom, for new things to snap to.
double placingStep(const Camera& camera);
/// Each goes to the nearest whole steps, and changes nothing if `step` is 0. A spot stays on its
/// surface.
double roundedTo(double value, double step);
Vec3 onGrid(const Vec3& point, double step);
Spot onGrid(Spot spot, double step);

/// Where the origin of a solid goes for it to touch the spot's support and not enter it, nor any
/// plane. It lies on the spot's normal unless a plane is in the way.
Vec3 restingPosition(const Shape& shape, const Quat& orientation, const Spot& spot,
                     const Frame& frame);
Vec3 restingPosition(const Profile& profile, const Quat& orientation, const Spot& spot,
                     const Frame& frame);

} // namespace polhode::ui
