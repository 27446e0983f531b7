#include "ui/tools/soft_body/knife_tool.h"

#include "physics/scene/frame/frame.h"
#include "physics/scene/soft_body/soft_mesh.h"
#include "physics/scene/things.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/drawing/camera.h"
#include "ui/drawing/mark.h"
#include "ui/things/things.h"
#include "ui/tools/soft_body/node_picking.h"
#include "ui/view/scene_view.h"

#include <QLineF>

#include <algorithm>
#include <map>
#include <utility>

namespace polhode::ui {
namespace {

/// The least distance between a stroke's points, so that hand jitter does not cut off fragments.
constexpr double knifeStepPixels = 6;

/// A stroke on the screen, over a frame.
struct KnifeStroke {
    const std::vector<QPointF>& stroke;
    const Frame& frame;
    const Camera& camera;

    /// A point that is exactly on a line counts as on one side of it, so that a stroke through a
    /// node still passes every spring on one side of that node.
    bool crosses(const Vec3& from, const Vec3& to, Id owner) const {
        const auto sideOf = [](const QPointF& p, const QPointF& start, const QPointF& end) {
            return (end.x() - start.x()) * (p.y() - start.y()) -
                   (end.y() - start.y()) * (p.x() - start.x());
        };
        if (std::min(camera.depthOf(from), camera.depthOf(to)) <= camera.nearDepth()) {
            return false;
        }
        const QPointF a = camera.toScreen(from);
        const QPointF b = camera.toScreen(to);
        for (std::size_t i = 1; i < stroke.size(); ++i) {
            const double sideA = sideOf(a, stroke[i - 1], stroke[i]);
            const double sideB = sideOf(b, stroke[i - 1], stroke[i]);
            if ((sideA > 0) == (sideB > 0) ||
                (sideOf(stroke[i - 1], a, b) > 0) == (sideOf(stroke[i], a, b) > 0)) {
                continue;
            }
            // Weighting by the pixel size at each end corrects for perspective.
            const double nearA = sideA * camera.pixelSizeAt(from);
            const double share = nearA / (nearA - sideB * camera.pixelSizeAt(to));
            if (!isHidden(from + share * (to - from), owner, frame, camera)) {
                return true;
            }
        }
        return false;
    }

    bool crosses(const Wire& wire, Id owner) const {
        return std::ranges::adjacent_find(wire.points, [&](const Vec3& from, const Vec3& to) {
                   return crosses(from, to, owner);
               }) != wire.points.end();
    }

    std::map<Id, std::vector<NodePair>> springs() const {
        std::map<Id, std::vector<NodePair>> crossed;
        for (const SoftSample& body : frame.softBodies) {
            if (!findById(frame.scene->softBodies, body.id)->appearance.visible) {
                continue;
            }
            for (const SoftSpring& spring : body.mesh->springs) {
                if (crosses(body.node(spring.a), body.node(spring.b), body.id)) {
                    crossed[body.id].push_back({spring.a, spring.b});
                }
            }
        }
        return crossed;
    }

    /// A rope is cut where it is drawn, sagging or over its pulley.
    std::vector<Id> joints() const {
        std::vector<Id> crossed;
        for (const Mark& mark : marksOf(frame, camera)) {
            const Joint* joint = findById(frame.scene->joints, mark.id);
            const JointSample* now = findById(frame.joints, mark.id);
            if (joint == nullptr || now == nullptr) {
                continue;
            }
            const auto isCutRope = [&](const Wire& wire) {
                return wire.ink == Ink::Rope && crosses(wire, mark.id);
            };
            if (joint->is<Spring>() ? crosses(now->anchorA, now->anchorB, mark.id)
                                    : std::ranges::any_of(mark.wires, isCutRope)) {
                crossed.push_back(mark.id);
            }
        }
        return crossed;
    }
};

void addCuts(SoftBody& body, const std::vector<NodePair>& cuts) {
    body.cuts.insert(body.cuts.end(), cuts.begin(), cuts.end());
    std::ranges::sort(body.cuts);
    body.cuts.erase(std::ranges::unique(body.cuts).begin(), body.cuts.end());
}

} // namespace

ToolInfo KnifeTool::info() const {
    return {"tool-knife", tr("Knife"), "",
            tr("Drag across cloth, soft bodies, springs and ropes, and let go to cut them. Esc "
               "cancels.")};
}

void KnifeTool::press(const Pointer& pointer) {
    stroke_ = {pointer.position};
}

void KnifeTool::drag(const Pointer& pointer) {
    if (QLineF(stroke_.back(), pointer.position).length() >= knifeStepPixels) {
        stroke_.push_back(pointer.position);
        view().redraw();
    }
}

void KnifeTool::release(const Pointer& pointer) {
    stroke_.push_back(pointer.position);
    const auto frame = document().run().frame();
    const KnifeStroke knifeStroke{stroke_, *frame, view().camera()};
    const auto springs = knifeStroke.springs();
    const std::vector<Id> joints = knifeStroke.joints();
    cancel();
    if (springs.empty() && joints.empty()) {
        tell(tr("Drag across a cloth, a soft body, a spring or a rope."), pointer.position);
        return;
    }
    document().edit(
        tr("Cut with Knife"),
        [&](Scene& scene) {
            for (const auto& [id, cuts] : springs) {
                if (SoftBody* body = findById(scene.softBodies, id)) {
                    addCuts(*body, cuts);
                }
            }
            removeThings(scene, joints);
        },
        refusalAt(pointer.position));
}

void KnifeTool::cancel() {
    stroke_.clear();
    view().redraw();
}

void KnifeTool::addHandles(Sketch& sketch) const {
    if (stroke_.size() < 2) {
        return;
    }
    const Camera& camera = view().camera();
    std::vector<Vec3> points(stroke_.size());
    std::ranges::transform(stroke_, points.begin(), [&](const QPointF& pixel) {
        return camera.pointBeside(camera.settings().target, pixel);
    });
    sketch.strokes.push_back({.points = points, .color = Qt::white, .width = 4.5, .onTop = true});
    sketch.strokes.push_back({.points = points, .color = QColor(214, 76, 76), .onTop = true});
}

} // namespace polhode::ui
