#pragma once

#include "physics/run/frame.h"
#include "ui/view/camera.h"

#include <optional>
#include <span>

namespace polhode::ui {

/// Around those of `ids` that have an extent. Planes have none.
Bounds boundsOfThings(const Frame& frame, std::span<const Id> ids);

/// Around what moves and the bowls that it moves in; with nothing that moves, around the scenery.
Bounds boundsOfAction(const Frame& frame);

/// Of a body, a top or a soft body. Nothing for any other id.
std::optional<Vec3> centerOfMassIn(const Frame& frame, Id id);

/// The things of a scene as they are placed, with no run behind them.
Frame placedFrame(std::shared_ptr<const Scene> scene);

/// Looks down on the origin and on what moves, or flat on at a planar world.
CameraSettings defaultCamera(const Frame& frame, const QSizeF& viewport);

/// Along +y with no perspective, so that x is right and z is up.
CameraSettings flatOn(CameraSettings settings);

} // namespace polhode::ui
