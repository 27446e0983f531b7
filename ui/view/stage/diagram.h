#pragma once

#include "ui/drawing/camera.h"
#include "ui/drawing/draw_list.h"
#include "ui/drawing/outlines.h"

#include <span>
#include <vector>

namespace polhode::ui {

// A planar world is drawn as a diagram: flat sheets with inked edges, stacked along y.

/// Joints take this many sheets behind the plane of motion, and as many before all the bodies.
/// Scenery lies behind them, and what moves lies between.
inline constexpr int markSheets = 16;

/// The y of a sheet. Sheet 0 is the plane of motion, and higher ones are nearer.
double sheetDepth(int sheet, const Camera& camera);

/// Squashes a placed solid onto a sheet, where the light falls evenly on it.
void flatten(Solid& solid, double sheetY);

/// `like` gives the colour and the width.
void addEdges(DrawList& list, std::span<const Polyline> edges, const Pose& pose, double sheetY,
              const Stroke& like);

} // namespace polhode::ui
