#pragma once

#include "physics/scene/frame/frame.h"
#include "ui/drawing/camera.h"
#include "ui/drawing/draw_list.h"
#include "ui/drawing/theme.h"
#include "ui/view/stage/stage.h"

#include <span>

namespace polhode::ui {

/// The power of ten, in metres, that makes small grid squares 8 to 80 pixels wide at the target.
double gridSpacingFor(const Camera& camera);

/// Adds the scene's planes, or a bare grid if none of them faces the camera.
void addGrounds(DrawList& list, const Frame& frame, const Camera& camera, const ViewTheme& theme,
                std::span<const Id> selection, bool grid, BodyView view = BodyView::Solid);

} // namespace polhode::ui
