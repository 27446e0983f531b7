#include "ui/tools/transform/resize_tool.h"

#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/things.h"
#include "physics/shapes/shapes.h"
#include "ui/document/document.h"
#include "ui/drawing/camera.h"
#include "ui/tools/create/placement.h"
#include "ui/view/overlays/legends.h"
#include "ui/view/scene_view.h"

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr int evenHandle = 3;
/// A handle that is dragged through the pivot leaves a sliver, and never turns a thing inside out.
constexpr double leastResizeFactor = 0.02;

Stretch stretchOfAll(const Scene& scene, const std::vector<Id>& ids) {
    Stretch most = Stretch::Never;
    for (const Id id : ids) {
        most = std::max(most, stretchOf(scene, id));
    }
    return ids.size() == 1 ? most : std::min(most, Stretch::Evenly);
}

} // namespace

ToolInfo ResizeTool::info() const {
    return {"tool-resize", tr("Resize"), "R",
            tr("Click a body, then drag a square to stretch it; the orange one keeps its "
               "proportions. Ctrl snaps.")};
}

Vec3 ResizeTool::directionOf(int handle, const Frame& frame) const {
    const std::vector<Id>& ids = document().selection().ids();
    const auto body = ids.empty() ? std::nullopt : wholeOf(frame, ids.front());
    if (handle == evenHandle || !body) {
        return (view().camera().right() + view().camera().up()).normalized();
    }
    return body->pose.orientation * Vec3::Unit(handle);
}

double ResizeTool::sizeOf(int handle, const Frame& frame) const {
    const std::vector<Id>& ids = document().selection().ids();
    const Body* body = ids.size() == 1 ? findById(frame.scene->bodies, ids.front()) : nullptr;
    const SoftBody* soft =
        ids.size() == 1 ? findById(frame.scene->softBodies, ids.front()) : nullptr;
    Vec3 sizes = (body != nullptr ? boundsOf(body->shape) : boundsOfThings(frame, ids)).sizes();
    if (soft != nullptr) {
        sizes = sizeOfForm(soft->form);
    }
    return handle == evenHandle ? sizes.maxCoeff() : sizes[handle];
}

std::vector<HandleTool::Handle> ResizeTool::handlesAt(const Vec3& pivot, const Frame& frame) const {
    const Stretch stretch = stretchOfAll(*frame.scene, document().selection().ids());
    const double arm = armPixels * view().camera().pixelSizeAt(pivot);
    std::vector<Handle> handles;
    for (int number = 0; number <= evenHandle; ++number) {
        const bool even = number == evenHandle;
        const Vec3 direction = directionOf(number, frame);
        if (stretch > (even ? Stretch::Never : Stretch::Evenly) &&
            (even || sizeOf(number, frame) > 0) && isSeen(direction, pivot)) {
            // The even one is farther out, so that no axis can hide it.
            const Vec3 end = pivot + (even ? 1.3 : 1) * arm * direction;
            handles.push_back({number, {line({pivot, end}, number, 1.5), knob(end, number)}});
        }
    }
    return handles;
}

QString ResizeTool::change(Manipulation& things, const Grip& grip, const Pointer& pointer) {
    const Frame& frame = things.frame();
    const double arm = armPixels * view().camera().pixelSizeAt(grip.pivot);
    const double dragged = draggedAlong(directionOf(grip.handle, frame), grip.pivot, pointer);
    const double size = sizeOf(grip.handle, frame);
    double factor = std::max(1 + dragged / arm, leastResizeFactor);
    if (snaps(pointer) && size > 0) {
        const double step = placingStep(view().camera());
        factor = std::max(roundedTo(factor * size, step), step) / size;
    }
    Vec3 factors = Vec3::Ones();
    if (grip.handle == evenHandle) {
        factors *= factor;
    } else if (grip.handle < 2 && stretchOfAll(*frame.scene, document().selection().ids()) ==
                                      Stretch::RadiusAndHeight) {
        factors.head<2>() *= factor;
    } else {
        factors[grip.handle] = factor;
    }
    things.resize(factors, grip.pivot);
    return lengthText(factor * size);
}

} // namespace polhode::ui
