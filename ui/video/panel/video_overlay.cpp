#include "ui/video/panel/video_overlay.h"

#include "physics/scene/frame/frame.h"
#include "physics/scene/rigid_thing.h"
#include "ui/drawing/outlines.h"

#include <QPainter>
#include <QPainterPath>

namespace polhode::ui {
namespace {

constexpr QColor overlayEdge(0, 0, 0, 150);
constexpr QColor stickColor(120, 230, 140);
constexpr QColor axesColor(240, 240, 240);
constexpr QColor simulatedColor(70, 200, 255);
/// In the widget's pixels.
constexpr double axisLength = 70;
constexpr double markRadius = 4;
/// The marks of this many frames either side are drawn as a trail.
constexpr int trailFrames = 120;

Vec2 directionAsSeen(double angle) {
    return {std::cos(angle), -std::sin(angle)};
}

} // namespace

VideoOverlay::VideoOverlay(QPainter& painter, const QTransform& toWidget)
    : painter_(painter), toWidget_(toWidget) {
    painter.setRenderHint(QPainter::Antialiasing);
}

void VideoOverlay::line(const QPolygonF& points, const QColor& color) const {
    for (const auto& [ink, width] : {std::pair(overlayEdge, 3.5), {color, 1.5}}) {
        painter_.setPen(QPen(ink, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter_.drawPolyline(points);
    }
}

void VideoOverlay::label(const QPointF& at, const QString& text, const QColor& color) const {
    QPainterPath letters;
    letters.addText(at + QPointF(6, -6), painter_.font(), text);
    painter_.strokePath(letters, QPen(overlayEdge, 3));
    painter_.fillPath(letters, color);
}

void VideoOverlay::disc(const vision::Disc& disc, const QColor& color) const {
    QPolygonF rim;
    for (int i = 0; i <= edgeSegments; ++i) {
        rim << map(disc.centre + disc.shape() * directionAsSeen(2 * pi * i / edgeSegments));
    }
    line(rim, color);
}

void VideoOverlay::spoke(const vision::Disc& disc, double angle, const QColor& color) const {
    line({map(disc.centre), map(disc.centre + disc.shape() * directionAsSeen(angle))}, color);
}

void VideoOverlay::box(const Vec2& centre, double side, const QColor& color) const {
    const QRectF square(toPoint(centre - Vec2::Constant(side / 2)), QSizeF(side, side));
    line(toWidget_.map(QPolygonF(square)), color);
}

void VideoOverlay::point(const TrackedPoint& point, int frame, const QColor& color,
                         bool chosen) const {
    for (auto mark = point.marks.lower_bound(frame - trailFrames);
         mark != point.marks.upper_bound(frame + trailFrames); ++mark) {
        const double radius = mark->second.byHand ? markRadius : markRadius / 2;
        painter_.setPen(overlayEdge);
        painter_.setBrush(color);
        painter_.setOpacity(mark->first <= frame ? 0.9 : 0.35);
        painter_.drawEllipse(map(mark->second.place), radius, radius);
    }
    painter_.setOpacity(1);
    if (const auto mark = point.marks.find(frame); mark != point.marks.end()) {
        const Vec2& place = mark->second.place;
        box(place, point.size, color);
        if (chosen) {
            label(map(place + Vec2(1, -1) * point.size / 2), point.name, color);
        }
    }
}

void VideoOverlay::stick(const ScaleStick& stick) const {
    const QLineF span(map(stick.ends[0]), map(stick.ends[1]));
    line({span.p1(), span.p2()}, stickColor);
    if (span.length() > 0) {
        const QLineF normal = span.normalVector().unitVector();
        const QPointF across = 2 * markRadius * QPointF(normal.dx(), normal.dy());
        for (const QPointF& end : {span.p1(), span.p2()}) {
            line({end - across, end + across}, stickColor);
        }
    }
    label(span.center(), stick.length ? QString("%1 m").arg(*stick.length) : "?", stickColor);
}

void VideoOverlay::axes(const Vec2& origin, double turn, CameraSide side) const {
    for (const auto& [angle, name] :
         {std::pair(turn, "x"), {turn + pi / 2, side == CameraSide::Side ? "z" : "y"}}) {
        QLineF axis(map(origin), map(origin + directionAsSeen(angle)));
        axis.setLength(axisLength);
        line({axis.p1(), axis.p2()}, axesColor);
        label(axis.p2(), name, axesColor);
    }
}

void VideoOverlay::simulation(const VideoWork& work, int frame, const Frame& run) const {
    const std::optional<RigidThing> thing = findRigidThing(*run.scene, work.body);
    const auto body = std::ranges::find(run.bodies, work.body, &BodySample::id);
    const vision::SpinFrame* spin = work.spinAt(frame);
    if (!thing || body == run.bodies.end() || (!work.hasScale() && spin == nullptr)) {
        return;
    }
    // Outlines are seen along y, so a world that is seen from above is first tipped over.
    const Quat view = turnAbout(Vec3::UnitX(), work.side == CameraSide::Above ? pi / 2 : 0);
    const Quat orientation = view * body->pose.orientation;
    const auto flat = [](const Vec3& point) { return Vec2(point.x(), point.z()); };
    std::vector<Vec2> outline;
    double reach = std::numeric_limits<double>::min();
    for (const Vec3& corner : convexOutlineOf(thing->drawn.mesh(edgeSegments), orientation)) {
        reach = std::max(reach, outline.emplace_back(flat(orientation * corner)).norm());
    }
    const vision::PictureAxes axes = work.axes();
    const auto inWidget = [&](const Vec2& offset) {
        return map(work.hasScale() ? axes.toPixel(flat(view * body->pose.position) + offset)
                                   : spin->disc.centre + spin->disc.shape() *
                                                             Vec2(offset.x(), -offset.y()) / reach);
    };
    QPolygonF drawn;
    std::ranges::transform(outline, std::back_inserter(drawn), inWidget);
    line(drawn, simulatedColor);
    const double along = thing->drawn.reach(Vec3::UnitX());
    line({inWidget(Vec2::Zero()), inWidget(along * flat(orientation * Vec3::UnitX()))},
         simulatedColor);
}

} // namespace polhode::ui
