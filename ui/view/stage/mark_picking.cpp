#include "ui/view/stage/mark_picking.h"

#include "ui/things/things.h"
#include "ui/view/overlays/legends.h"

#include <QGuiApplication>

#include <algorithm>

namespace polhode::ui {
namespace {

/// A click this near to a thin part takes it.
constexpr double markReachPixels = 4;

/// The least depth at which a line passes within a click's reach of a pixel, or infinity.
double depthOfLineAt(const std::vector<Vec3>& line, const Camera& camera, const QPointF& pixel) {
    double least = infinity;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const auto [pixels, point] = camera.missOf(line[i - 1], line[i], pixel);
        const double depth = camera.depthOf(point);
        if (pixels <= markReachPixels && depth > camera.nearDepth()) {
            least = std::min(least, depth);
        }
    }
    return least;
}

/// The readings change too fast to be worth measuring, so each is taken as a few digits wide.
QRectF roughBoxOf(const Caption& caption, const Camera& camera) {
    Label label = caption.label;
    for (const MarkReading& reading : caption.readings) {
        label.text += (label.text.isEmpty() ? "" : "\n") + reading.name + " 0.000 m";
    }
    return camera.depthOf(label.point) > camera.nearDepth()
               ? boxOf(label, camera, QGuiApplication::font())
               : QRectF();
}

double depthOfPieceAt(const MarkPiece& piece, const Camera& camera, const QPointF& pixel) {
    const Ray ray = camera.rayThrough(pixel);
    if (const auto hit = castRay(ray, piece.shape, piece.pose)) {
        return camera.depthOf(ray.at(hit->distance));
    }
    const auto* bar = std::get_if<Cylinder>(&piece.shape);
    const Vec3 half(0, 0, bar != nullptr ? bar->height / 2 : 0);
    return depthOfLineAt({piece.pose.toWorld(-half), piece.pose.toWorld(half)}, camera, pixel);
}

} // namespace

std::optional<Id> markAt(const Frame& frame, const Camera& camera, const QPointF& pixel,
                         double depth) {
    // In a diagram only the order of drawing counts: a mark lies before or behind all bodies.
    const bool planar = frame.scene->world.planar;
    std::optional<Id> nearest;
    const auto consider = [&](Id id, double own, bool inFront) {
        if (std::isinf(own)) {
            return;
        }
        if (inFront || (planar ? depth == infinity : own < depth)) {
            nearest = id;
            depth = inFront ? -infinity : own;
        }
    };
    for (const Mark& mark : marksOf(frame, camera)) {
        for (const MarkPiece& piece : mark.pieces) {
            if (piece.ink != Ink::Water) {
                consider(mark.id, depthOfPieceAt(piece, camera, pixel), planar && piece.inFront);
            }
        }
        for (const Wire& wire : mark.wires) {
            consider(mark.id, depthOfLineAt(wire.points, camera, pixel), wire.onTop);
        }
        for (const Caption& caption : mark.captions) {
            const bool isOnText =
                !caption.label.plain && roughBoxOf(caption, camera).contains(pixel);
            consider(mark.id, isOnText ? 0 : infinity, true);
        }
    }
    return nearest;
}

} // namespace polhode::ui
