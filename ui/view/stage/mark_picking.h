#pragma once

#include "physics/scene/frame/frame.h"
#include "ui/drawing/camera.h"

#include <optional>
#include <vector>

namespace polhode::ui {

/// The joint, force, fluid or instrument that is drawn at a pixel, unless it is hidden by something
/// at `depth`.
std::optional<Id> markAt(const Frame& frame, const Camera& camera, const QPointF& pixel,
                         double depth);

} // namespace polhode::ui
