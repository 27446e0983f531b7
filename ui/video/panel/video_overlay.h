#pragma once

#include "ui/video/model/video_work.h"

#include <QColor>
#include <QTransform>

class QPainter;

namespace polhode {
struct Frame;
} // namespace polhode

namespace polhode::ui {

inline QPointF toPoint(const Vec2& pixel) {
    return {pixel.x(), pixel.y()};
}

inline Vec2 toVec2(const QPointF& point) {
    return {point.x(), point.y()};
}

/// Of what was measured, and of what is missing.
inline constexpr QColor measuredColor(255, 214, 10);
inline constexpr QColor gapColor(235, 70, 60);

/// Draws over a video's picture. Its lines keep their width at any zoom, and have a dark edge, so
/// that they show on anything.
class VideoOverlay {
public:
    /// `toWidget` takes the picture's pixels to the painter's.
    VideoOverlay(QPainter& painter, const QTransform& toWidget);

    void disc(const vision::Disc& disc, const QColor& color) const;
    /// A spoke from the middle of a disc, at an angle that is counter-clockwise as seen.
    void spoke(const vision::Disc& disc, double angle, const QColor& color) const;
    void box(const Vec2& centre, double side, const QColor& color) const;
    void point(const TrackedPoint& point, int frame, const QColor& color, bool chosen) const;
    void stick(const ScaleStick& stick) const;
    void axes(const Vec2& origin, double turn, CameraSide side) const;
    /// The work's body as the run has it. Without a scale, it is laid on the disc of `frame`.
    void simulation(const VideoWork& work, int frame, const Frame& run) const;

private:
    void line(const QPolygonF& points, const QColor& color) const;
    void label(const QPointF& at, const QString& text, const QColor& color) const;
    QPointF map(const Vec2& pixel) const { return toWidget_.map(toPoint(pixel)); }

    QPainter& painter_;
    QTransform toWidget_;
};

} // namespace polhode::ui
