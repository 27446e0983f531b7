#pragma once

#include "physics/geometry/profile.h"
#include "physics/run/frame.h"
#include "ui/view/camera.h"

#include <optional>

namespace polhode::ui {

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

/// The same spot on its support as that lies now.
Spot carriedAlong(const Spot& spot, const Frame& frame);

/// From the spot to a pixel, along the surface; in a planar world, in that world's plane.
Vec3 dragFrom(const Spot& spot, const Frame& frame, const Camera& camera, const QPointF& pixel);

/// Where the origin of a solid goes for it to touch the spot's support and not enter it, nor any
/// plane. It lies on the spot's normal unless a plane is in the way.
Vec3 restingPosition(const Shape& shape, const Quat& orientation, const Spot& spot,
                     const Frame& frame);
Vec3 restingPosition(const Profile& profile, const Quat& orientation, const Spot& spot,
                     const Frame& frame);

} // namespace polhode::ui
