#pragma once

// How any shape is shown and edited. Each call goes to that shape's `ShapeLook`.

#include "physics/property/property.h"
#include "ui/drawing/draw_list.h"
#include "ui/drawing/outlines.h"

#include <QPainterPath>

namespace polhode::ui {

QPainterPath badgePathOf(const Shape& shape);

/// The solids that stand for a body, placed in its own frame, the largest first. None for a plane,
/// which is drawn as ground. `color` is opaque.
std::vector<Solid> solidsOf(const Body& body, const QColor& color, FigureLibrary& library);

/// What stands for a shape that is seen along y: a bowl is cut open, and a sphere is a disc.
CompoundPart sectionOf(const Shape& shape, const Quat& orientation);

/// The lines round a turned shape that is seen along y, in its own frame. With `marked`, a circle
/// has a radius, which shows it turn.
std::vector<Polyline> edgesOf(const Shape& shape, const Quat& orientation, bool marked);

/// Whether it may lie far from its own origin, as an outline may. Its handles go to its middle.
bool liesOffItsOrigin(const Shape& shape);

/// A valid shape of the same type as `type`, of about this size. It takes the place of `before`.
Shape starterShape(const Shape& type, double size, const Shape& before);

/// Adds what an optional row or a list of the shape holds, such as a compound's next part.
void addToShape(Shape& shape, const Property& row, double size);
/// Comes before an optional row's value is taken away.
void prepareRemoval(Shape& shape, const Property& row);

} // namespace polhode::ui
