#pragma once

#include "physics/scene/frame/frame.h"
#include "ui/drawing/camera.h"
#include "ui/drawing/mark.h"

namespace polhode::ui {

/// The instrument need not be in the frame's scene, so a tool can show one that it is about to add.
Mark markOf(const Instrument& instrument, const Frame& frame, const Camera& camera);

/// The end of a protractor's baseline, as it is drawn.
Vec3 baselineEndOf(const Instrument& protractor, const Frame& frame);

} // namespace polhode::ui
