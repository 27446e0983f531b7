#pragma once

#include "physics/scene/frame/frame.h"

#include <span>

namespace polhode {

/// A body or a top, or a soft body taken as a whole. That has the axes that it started with, and
/// once the run is under way its origin is its centre of mass. Nothing for any other id.
std::optional<BodySample> wholeOf(const Frame& frame, Id id);

/// Of a body, a top or a soft body. Nothing for any other id.
std::optional<Vec3> centerOfMassIn(const Frame& frame, Id id);

/// Around those of `ids` that have an extent, as they are drawn. Planes have none.
Bounds boundsOfThings(const Frame& frame, std::span<const Id> ids);

/// Whether it is a body that is drawn as a plane.
bool isGround(const Scene& scene, Id id);

/// The things of a scene as they are placed, with no run behind them.
Frame placedFrame(std::shared_ptr<const Scene> scene);

/// Moves a thing's sample rigidly, as far as the change gives a position or an orientation.
void moveSample(Frame& frame, const SetMotion& change);

/// Where a point of a thing is: of a rigid one's frame, or of a soft one's rest shape.
std::optional<Vec3> placeInFrame(const Frame& frame, Id id, const Vec3& point);

} // namespace polhode
