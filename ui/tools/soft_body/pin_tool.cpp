#include "ui/tools/soft_body/pin_tool.h"

#include "physics/scene/soft_body/soft_mesh.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/drawing/markers.h"
#include "ui/drawing/sketch.h"
#include "ui/view/scene_view.h"

#include <QLineF>

#include <algorithm>

namespace polhode::ui {
namespace {

/// However fast the pointer goes, its path is tried at steps of this length.
constexpr double paintStepPixels = 2;
constexpr double pinRingPixels = 7;

bool isPinnedIn(const Scene& scene, const NodeRef& node) {
    const SoftBody* body = findById(scene.softBodies, node.id);
    return body != nullptr && std::ranges::binary_search(pinnedNodes(*body), node.node);
}

void setPinned(Scene& scene, const NodeRef& node, bool pinned) {
    SoftBody* body = findById(scene.softBodies, node.id);
    if (body == nullptr) {
        return;
    }
    std::vector<int> pins = pinnedNodes(*body);
    std::erase(pins, node.node);
    if (pinned) {
        pins.insert(std::ranges::lower_bound(pins, node.node), node.node);
    }
    body->pinned = pins.empty() ? Pins(PinPattern::None) : Pins(std::move(pins));
}

} // namespace

ToolInfo PinTool::info() const {
    return {"tool-pin", tr("Pin"), "",
            tr("Click a point of a cloth or a soft body to pin or unpin it; drag to do many. Esc "
               "cancels.")};
}

void PinTool::press(const Pointer& pointer) {
    pinning_.reset();
    pointer_ = pointer.position;
    document().beginGesture();
    paintTo(pointer.position);
}

void PinTool::drag(const Pointer& pointer) {
    if (pointer.dragged) {
        paintTo(pointer.position);
    }
}

void PinTool::release(const Pointer& pointer) {
    drag(pointer);
    document().endGesture();
    if (!pinning_) {
        tell(tr("Pins hold cloth and soft bodies. A middle click freezes any other body."),
             pointer.position);
    }
}

void PinTool::cancel() {
    document().cancelGesture();
}

void PinTool::hover(const QPointF& position) {
    pointer_ = position;
    view().redraw();
}

void PinTool::paintTo(const QPointF& pixel) {
    const auto frame = document().run().frame();
    const QLineF path(pointer_.value_or(pixel), pixel);
    const int steps = 1 + static_cast<int>(path.length() / paintStepPixels);
    std::vector<NodeRef> nodes;
    for (int i = 1; i <= steps; ++i) {
        const auto node =
            nodeAt(*frame, view().camera(), path.pointAt(static_cast<double>(i) / steps));
        if (node && (nodes.empty() || nodes.back() != *node)) {
            nodes.push_back(*node);
        }
    }
    paint(nodes, pixel);
    hover(pixel);
}

void PinTool::paint(const std::vector<NodeRef>& nodes, const QPointF& pixel) {
    if (nodes.empty()) {
        return;
    }
    const bool pinning = pinning_.value_or(!isPinnedIn(document().scene(), nodes.front()));
    pinning_ = pinning;
    document().edit(
        pinning ? tr("Pin") : tr("Unpin"),
        [&](Scene& scene) {
            for (const NodeRef& node : nodes) {
                if (isPinnedIn(scene, node) != pinning) {
                    setPinned(scene, node, pinning);
                }
            }
        },
        refusalAt(pixel));
}

void PinTool::addHandles(Sketch& sketch) const {
    const auto frame = document().run().frame();
    const Camera& camera = view().camera();
    const auto node = pointer_ ? nodeAt(*frame, camera, *pointer_) : std::nullopt;
    if (const auto point = node ? positionOf(*node, *frame) : std::nullopt) {
        const std::vector<Vec3> ring = ringLine(*point, pinRingPixels, camera);
        sketch.strokes.push_back({.points = ring, .color = Qt::white, .width = 5, .onTop = true});
        sketch.strokes.push_back(
            {.points = ring, .color = touchColor, .width = 2.5, .onTop = true});
    }
}

} // namespace polhode::ui
