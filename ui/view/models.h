#pragma once

#include "ui/view/draw_list.h"

namespace polhode::ui {

// The solids that stand for a thing, placed in its own frame. `color` is opaque.

/// The largest first. None for a plane, which is drawn as ground.
std::vector<Solid> modelOf(const Body& body, const QColor& color, FigureLibrary& library);
std::vector<Solid> modelOf(const Top& top, const QColor& color, FigureLibrary& library);

} // namespace polhode::ui
