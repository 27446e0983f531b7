#pragma once

#include "ui/view/draw_list.h"

namespace polhode::ui {

/// The solids that stand for a body, placed in its own frame, the largest first. None for a plane,
/// which is drawn as ground. `color` is opaque.
std::vector<Solid> modelOf(const Body& body, const QColor& color, FigureLibrary& library);

} // namespace polhode::ui
