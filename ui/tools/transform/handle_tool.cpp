#include "ui/tools/transform/handle_tool.h"

#include "physics/core/error.h"
#include "physics/scene/frame/frame_queries.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/drawing/camera.h"
#include "ui/drawing/markers.h"
#include "ui/drawing/theme.h"
#include "ui/things/shapes/shapes.h"
#include "ui/view/scene_view.h"

#include <algorithm>

namespace polhode::ui {
namespace {

/// A press this near to a handle takes it.
constexpr double handleCatchPixels = 9;
constexpr double knobPixels = 12;
/// A thinner stroke only shows what a knob belongs to, and cannot be taken.
constexpr double thinnestHandlePixels = 2;
/// Under this sine of its angle to the line of sight, a line or a plane is too foreshortened to
/// drag along.
constexpr double foreshortenedSine = 0.2;

double pixelsFrom(const Stroke& stroke, const QPointF& pixel, const Camera& camera) {
    double least = infinity;
    for (std::size_t i = 1; i < stroke.points.size(); ++i) {
        least =
            std::min(least, camera.missOf(stroke.points[i - 1], stroke.points[i], pixel).pixels);
    }
    return least - stroke.width / 2;
}

/// Drawn under a handle, to keep it clear of a body of its own colour.
Stroke paleEdgeOf(Stroke stroke, const Camera& camera) {
    stroke.color = QColor(255, 255, 255, 220);
    stroke.width += stroke.arrow ? 1.5 : 2.5;
    if (stroke.points.size() == 2) {
        const Vec3 along = perpendicularPart(stroke.points[1] - stroke.points[0], camera.back());
        const Vec3 pixel = camera.pixelSizeAt(stroke.points[1]) * along.normalized();
        stroke.points[0] -= 1.5 * pixel;
        stroke.points[1] += (stroke.arrow ? 5 : 1.5) * pixel;
    }
    return stroke;
}

QColor colorOfHandle(int handle) {
    return handle < std::ssize(axisColors) ? axisColors.at(static_cast<std::size_t>(handle))
                                           : touchColor;
}

} // namespace

Stroke HandleTool::line(std::vector<Vec3> points, int handle, double width) {
    return {
        .points = std::move(points), .color = colorOfHandle(handle), .width = width, .onTop = true};
}

Stroke HandleTool::knob(const Vec3& center, int handle) const {
    return squareMarker(center, knobPixels, colorOfHandle(handle), view().camera());
}

bool HandleTool::isSeen(const Vec3& direction, const Vec3& at) const {
    const Camera& camera = view().camera();
    return camera.rayThrough(camera.toScreen(at)).direction.cross(direction).norm() >
           foreshortenedSine;
}

double HandleTool::draggedAlong(const Vec3& direction, const Vec3& through,
                                const Pointer& pointer) const {
    const Camera& camera = view().camera();
    const Vec3 sight = camera.rayThrough(camera.toScreen(through)).direction;
    const Vec3 normal = perpendicularPart(sight, direction).normalized();
    const auto pointAt = [&](const QPointF& pixel) {
        return onPlane(pixel, through, normal).value_or(camera.pointBeside(through, pixel));
    };
    return (pointAt(pointer.position) - pointAt(pointer.pressedAt)).dot(direction);
}

std::optional<Vec3> HandleTool::onPlane(const QPointF& pixel, const Vec3& point,
                                        const Vec3& normal) const {
    const Camera& camera = view().camera();
    const Ray ray = camera.rayThrough(pixel);
    const double facing = camera.rayThrough(camera.toScreen(point)).direction.dot(normal);
    const double approach = ray.direction.dot(normal);
    // Towards the plane's horizon, the point stops running away.
    const double least = foreshortenedSine / 4;
    if (std::abs(facing) < foreshortenedSine) {
        return {};
    }
    const double rate = facing > 0 ? std::max(approach, least) : std::min(approach, -least);
    const Vec3 reached = ray.at((point - ray.origin).dot(normal) / rate);
    return point + perpendicularPart(reached - point, normal);
}

std::optional<Vec3> HandleTool::pivotIn(const Frame& frame) const {
    Bounds origins;
    for (const Id id : document().selection().ids()) {
        if (const auto sample = wholeOf(frame, id)) {

            const Body* body = findById(frame.scene->bodies, id);
            const bool drawn = body != nullptr && liesOffItsOrigin(body->shape);
            origins.extend(drawn ? Vec3(boundsOfThings(frame, {&id, 1}).center())
                                 : sample->pose.position);
        }
    }
    const Camera& camera = view().camera();
    if (origins.isEmpty() || camera.depthOf(origins.center()) <= camera.nearDepth()) {
        return {};
    }
    return origins.center();
}

std::optional<int> HandleTool::handleAt(const QPointF& pixel) const {
    const auto frame = document().run().frame();
    const auto pivot = pivotIn(*frame);
    if (!pivot) {
        return {};
    }
    std::optional<int> found;
    double nearest = handleCatchPixels;
    for (const Handle& handle : handlesAt(*pivot, *frame)) {
        for (const Stroke& stroke : handle.strokes) {
            const double miss = pixelsFrom(stroke, pixel, view().camera());
            if (stroke.width >= thinnestHandlePixels && miss < nearest) {
                nearest = miss;
                found = handle.number;
            }
        }
    }
    return found;
}

void HandleTool::addHandles(Sketch& sketch) const {
    const auto frame = document().run().frame();
    const auto pivot = pivotIn(*frame);
    if (!pivot) {
        return;
    }
    for (Handle& handle : handlesAt(*pivot, *frame)) {
        if (things_ && handle.number != grip_->handle) {
            continue;
        }
        for (Stroke& stroke : handle.strokes) {
            if (stroke.width >= thinnestHandlePixels) {
                sketch.strokes.push_back(paleEdgeOf(stroke, view().camera()));
            }
            if (handle.number == hovered_) {
                stroke.color = stroke.color.lighter(135);
            }
            sketch.strokes.push_back(std::move(stroke));
        }
        if (!things_) {
            sketch.labels.insert(sketch.labels.end(), handle.labels.begin(), handle.labels.end());
        }
    }
}

void HandleTool::hover(const QPointF& position) {
    if (const auto handle = handleAt(position); handle != hovered_) {
        hovered_ = handle;
        view().redraw();
    }
}

void HandleTool::press(const Pointer& pointer) {
    const auto frame = document().run().frame();
    auto handle = handleAt(pointer.position);
    if (!handle) {
        const auto id = thingAt(*frame, view().camera(), pointer.position);
        if (id && !pointer.modifiers.testFlag(Qt::ShiftModifier)) {
            handle = handleOfThing(*id);
        }
        if (!handle) {
            SelectTool::press(pointer);
        } else if (std::ranges::count(document().selection().ids(), *id) == 0) {
            document().selection().set({*id});
        }
    }
    if (const auto pivot = pivotIn(*frame); handle && pivot) {
        grip_ = {*handle, *pivot};
    }
}

void HandleTool::drag(const Pointer& pointer) {
    if (!grip_) {
        SelectTool::drag(pointer);
        return;
    }
    if (!pointer.dragged) {
        return;
    }
    if (!things_) {
        things_.emplace(document(), undoLabel(*grip_));
        grip_->pivot = pivotIn(things_->frame()).value_or(grip_->pivot);
    }
    QString text;
    try {
        text = change(*things_, *grip_, pointer);
    } catch (const InputError& error) {
        text = QString::fromUtf8(error.what());
    }
    view().setSketch(
        {.labels = {{view().camera().pointBeside(grip_->pivot, pointer.position), text}}});
}

void HandleTool::release(const Pointer& pointer) {
    if (!grip_) {
        SelectTool::release(pointer);
    } else if (things_) {
        things_->finish();
    }
    letGo();
}

void HandleTool::cancel() {
    if (!grip_) {
        SelectTool::cancel();
    } else if (things_) {
        things_->cancel();
    }
    letGo();
}

void HandleTool::letGo() {
    things_.reset();
    grip_.reset();
    view().setSketch({});
}

} // namespace polhode::ui
