#pragma once

#include "physics/scene/frame/frame.h"
#include "physics/scene/frame/frame_queries.h"
#include "ui/drawing/camera.h"

#include <optional>
#include <span>

namespace polhode::ui {

/// Around what moves and the bowls that it moves in; with nothing that moves, around the scenery.
Bounds boundsOfAction(const Frame& frame);

/// Looks down on the origin and on what moves, or flat on at a planar world.
CameraSettings defaultCamera(const Frame& frame, const QSizeF& viewport);

/// Along +y with no perspective, so that x is right and z is up.
CameraSettings flatOn(CameraSettings settings);

} // namespace polhode::ui
