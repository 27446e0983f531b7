#include "ui/tools/select_tool.h"

#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/view/camera.h"
#include "ui/view/marks.h"
#include "ui/view/pick.h"
#include "ui/view/scene_view.h"

namespace polhode::ui {
namespace {

/// A press this near to a body's centre takes it, however small it is drawn.
constexpr double grabPixels = 6;

bool isScenery(const Scene& scene, Id id) {
    const Body* body = findById(scene.bodies, id);
    return body != nullptr && !body->rigidbody;
}

/// A plane that is seen edge on has no face for a ray to meet, so a click beneath it takes it.
std::optional<Id> groundAt(const Frame& frame, const Vec3& point) {
    for (std::size_t i = 0; i < frame.scene->bodies.size(); ++i) {
        const Body& body = frame.scene->bodies[i];
        if (body.appearance.visible && std::holds_alternative<Plane>(body.shape) &&
            frame.bodies[i].pose.toLocal(point).z() < 0) {
            return body.id;
        }
    }
    return {};
}

std::optional<Id> thingAt(const Frame& frame, const Camera& camera, const QPointF& pixel) {
    auto hit = pick(frame, camera.rayThrough(pixel));
    // In a diagram, scenery lies behind the joints.
    const bool hides = hit && !(frame.scene->world.planar && isScenery(*frame.scene, hit->id));
    if (const auto mark =
            markAt(frame, camera, pixel, hides ? camera.depthOf(hit->point) : infinity)) {
        return mark;
    }
    if (hit && findById(frame.bodies, hit->id)->motion != Motion::Static) {
        return hit->id;
    }
    double nearest = grabPixels;
    for (const BodySample& body : frame.bodies) {
        const QPointF center = camera.toScreen(body.centerOfMass);
        const double miss = std::hypot(center.x() - pixel.x(), center.y() - pixel.y());
        if (body.motion == Motion::Static || miss >= nearest) {
            continue;
        }
        if (const auto seen = pick(frame, camera.rayThrough(center)); seen && seen->id == body.id) {
            nearest = miss;
            hit = seen;
        }
    }
    if (hit) {
        return hit->id;
    }
    return frame.scene->world.planar ? groundAt(frame, camera.pointBeside(Vec3::Zero(), pixel))
                                     : std::nullopt;
}

} // namespace

ToolInfo SelectTool::info() const {
    return {"tool-select", tr("Select"), "Q",
            tr("Click to select, Shift+click for several. Right-drag orbits, middle-drag pans, the "
               "wheel zooms.")};
}

void SelectTool::press(const Pointer& pointer) {
    before_ = document().selection();
    std::vector<Id> selection;
    if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        selection = before_;
    }
    const auto id = thingAt(*document().run().frame(), view().camera(), pointer.position);
    if (id && std::erase(selection, *id) == 0) {
        selection.push_back(*id);
    }
    document().select(std::move(selection));
}

void SelectTool::cancel() {
    document().select(before_);
}

} // namespace polhode::ui
