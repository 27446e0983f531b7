#pragma once

#include <QPainterPath>
#include <QPen>

namespace polhode::ui {

/// Badges are drawn in a square of this side.
inline constexpr int badgeSide = 16;

inline QPainterPath polygonPath(const QPolygonF& corners) {
    QPainterPath path;
    path.addPolygon(corners);
    path.closeSubpath();
    return path;
}

/// The area that lines of this width cover, since a badge is filled.
inline QPainterPath inked(const QPainterPath& lines, double width = 1.2) {
    return QPainterPathStroker(QPen(Qt::black, width)).createStroke(lines);
}

} // namespace polhode::ui
