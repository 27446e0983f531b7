#pragma once

#include "ui/view/camera.h"
#include "ui/view/draw_list.h"

#include <span>
#include <vector>

namespace polhode::ui {

// A planar world is drawn as a diagram: flat sheets with inked edges, stacked along y.

/// Joints take this many sheets behind the plane of motion, and as many before all the bodies.
/// Scenery lies behind them, and what moves lies between.
inline constexpr int markSheets = 16;

using Polyline = std::vector<Vec3>;

/// What stands for a shape that is seen along y: a bowl is cut open, and a sphere is a disc.
CompoundPart sectionOf(const Shape& shape, const Quat& orientation);

/// The lines round a turned shape that is seen along y, in its own frame. With `marked`, a circle
/// has a radius, which shows it turn.
std::vector<Polyline> edgesOf(const Shape& shape, const Quat& orientation, bool marked);

/// The y of a sheet. Sheet 0 is the plane of motion, and higher ones are nearer.
double sheetDepth(int sheet, const Camera& camera);

/// Squashes a placed solid onto a sheet, where the light falls evenly on it.
void flatten(Solid& solid, double sheetY);

/// `like` gives the colour and the width.
void addEdges(DrawList& list, std::span<const Polyline> edges, const Pose& pose, double sheetY,
              const Stroke& like);

} // namespace polhode::ui
