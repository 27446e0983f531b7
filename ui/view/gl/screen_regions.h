#pragma once

#include "ui/drawing/camera.h"
#include "ui/drawing/draw_list.h"

#include <QRectF>

#include <span>

namespace polhode::ui {

/// The part of the screen where solids and their shadows may lie. Only this needs the costly
/// shadow look-ups and multisampling: the rest is ground, which smooths its own lines.
QRectF detailRegion(const DrawList& list, const Camera& camera, bool shadows);

/// The height of the lowest point of their boxes.
double lowestOf(std::span<const Solid> solids);

struct ShadowReach {
    double texel;  ///< its width (m); 0 with no shadows
    double lowest; ///< of the solids that a shadow can fall on
};

/// The part of the screen that would change if one solid were taken away.
QRectF regionOf(const Solid& solid, const DrawList& list, const Camera& camera,
                const ShadowReach& shadows);

} // namespace polhode::ui
