#pragma once

#include "ui/drawing/draw_list.h"
#include "ui/things/shapes/shapes.h"

namespace polhode::ui {

inline constexpr QRgb discColor = 0xffd2d6dc;

/// The layer, the disc, and then the driver's pieces, in the top's frame. Those of plain parts are
/// each a `Profile`, and lie within what the top collides as. `color` is opaque.
std::vector<Solid> solidsOf(const Top& top, const QColor& color, FigureLibrary& library);

/// How far the rim of a layer at rest is drawn from its axis, as a part of its radius.
double rimRadiusAt(const Layer& layer, double azimuth);

} // namespace polhode::ui
