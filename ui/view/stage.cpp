#include "ui/view/stage.h"

#include "ui/document/colors.h"
#include "ui/view/models.h"

#include <algorithm>
#include <set>

namespace polhode::ui {
namespace {

/// A body that moves is never drawn smaller than this many pixels across, or a ball thrown over a
/// field would vanish.
constexpr double smallestPixels = 4;

std::vector<Solid> dressed(std::vector<Solid> solids, const Appearance& appearance) {
    for (Solid& solid : solids) {
        solid.wireframe = appearance.wireframe;
        if (const auto& wire = appearance.wireColor; wire && appearance.wireframe) {
            solid.color = QColor(wire->red, wire->green, wire->blue);
        }
        // An unseen thing keeps its solids, to be outlined when it is selected.
        solid.color = withOpacity(solid.color, appearance.visible ? appearance.opacity : 0);
    }
    return solids;
}

Blur blurOf(const BodySample& body, const Exposure& exposure) {
    const Vec3 swept =
        exposure.duration * (body.pose.orientation.conjugate() * body.angularVelocity);
    // Streaks are laid out from the world's x, so the body's own turn about z is taken off.
    const Quat& q = body.pose.orientation;
    const double ownTurns = std::atan2(q.z(), q.w()) / pi;
    const double phase = exposure.streakTurns - std::copysign(1.0, swept.z()) * ownTurns;
    return {swept.z(), swept.head<2>().norm(), phase - std::floor(phase)};
}

double magnificationOf(const std::vector<Solid>& model, const BodySample& body,
                       const Camera& camera) {
    if (model.empty() || body.motion == Motion::Static) {
        return 1;
    }
    const double size = model.front().localBounds().sizes().maxCoeff();
    return std::max(1.0, smallestPixels * camera.pixelSizeAt(body.pose.position) / size);
}

} // namespace

void Stage::build(const std::shared_ptr<const Scene>& scene, const ViewTheme& theme) {
    std::vector<std::vector<Solid>> models;
    for (const Body& body : scene->bodies) {
        const bool themed = std::holds_alternative<Bowl>(body.shape) && !body.appearance.color;
        const QColor color = themed ? theme.bowl : colorOf(*scene, body.id);
        models.push_back(dressed(modelOf(body, color, library_), body.appearance));
    }
    for (const Top& top : scene->tops) {
        models.push_back(dressed(modelOf(top, colorOf(*scene, top.id), library_), top.appearance));
    }
    models_ = std::move(models);
    scene_ = scene;
    bowlColor_ = theme.bowl;
}

void Stage::addSolids(DrawList& list, const Frame& frame, const Camera& camera,
                      const ViewTheme& theme, std::span<const Id> selection,
                      const Exposure& exposure) {
    if (frame.scene != scene_ || theme.bowl != bowlColor_) {
        build(frame.scene, theme);
    }
    const std::set<Id> selected(selection.begin(), selection.end());
    for (std::size_t i = 0; i < models_.size(); ++i) {
        const BodySample& body = frame.bodies[i];
        const Blur blur = blurOf(body, exposure);
        const double magnification = magnificationOf(models_[i], body, camera);
        for (Solid solid : models_[i]) {
            solid.pose.position *= magnification;
            solid.scale *= magnification;
            solid.pose = body.pose * solid.pose;
            solid.blur = blur;
            solid.selected = selected.contains(body.id);
            if (solid.selected || solid.color.alpha() > 0) {
                list.solids.push_back(std::move(solid));
            }
        }
    }
}

} // namespace polhode::ui
