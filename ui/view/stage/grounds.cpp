#include "ui/view/stage/grounds.h"

#include "ui/document/colors.h"

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr double narrowestSquarePixels = 8;
/// The sine of the angle under which a plane counts as seen edge on.
constexpr double edgeOnSine = 1e-3;

bool isEdgeOn(const Camera& camera, const Vec3& normal) {
    return camera.settings().orthographic && std::abs(normal.dot(camera.back())) < edgeOnSine;
}

bool facesCamera(const Camera& camera, const Pose& pose) {
    const Vec3 toEye =
        camera.settings().orthographic ? camera.back() : camera.eye() - pose.position;
    return (pose.orientation * Vec3::UnitZ()).dot(toEye) > 0;
}

/// Faces the camera, with its y as near to `up` as can be.
Pose uprightSheet(const Camera& camera, const Vec3& origin, const Vec3& up) {
    Mat3 axes;
    axes.col(2) = camera.back();
    axes.col(1) = perpendicularPart(up, camera.back()).normalized();
    axes.col(0) = axes.col(1).cross(axes.col(2));
    return {origin + (camera.settings().target - origin).dot(camera.back()) * camera.back(),
            Quat(axes)};
}

Ground surfaceOf(const Appearance& look, const Pose& pose, const ViewTheme& theme) {
    Ground ground{Ground::Kind::Surface, pose, theme.ground, theme.gridLine};
    if (const auto& color = look.color) {
        ground.fill = toQColor(*color);
        ground.lines =
            blended(ground.fill, ground.fill.lightness() > 110 ? Qt::black : Qt::white, 0.2F);
    }
    // Steep planes are a little darker, so that a wall stands out from the floor.
    const auto steepness = static_cast<float>(1 - (pose.orientation * Vec3::UnitZ()).z());
    ground.fill =
        blended(ground.fill, Qt::black, 0.09F * std::min(1.0F, std::sqrt(std::abs(steepness))));
    ground.fill = withOpacity(ground.fill, look.opacity);
    if (look.wireframe) {
        ground.kind = Ground::Kind::Backdrop;
        ground.fill = theme.background;
    } else {
        ground.texture = look.texture;
    }
    return ground;
}

void addSection(DrawList& list, const Ground& surface, const Camera& camera, const QColor& edge,
                double edgePixels) {
    const Pose sheet =
        uprightSheet(camera, surface.pose.position, surface.pose.orientation * Vec3::UnitZ());
    list.grounds.push_back({Ground::Kind::Section, sheet,
                            blended(surface.fill, surface.lines, 0.7F), Qt::transparent});
    const double middle = sheet.toLocal(camera.settings().target).x();
    const double reach = camera.pixelSizeAt(sheet.position) *
                         (camera.viewport().width() + camera.viewport().height());
    list.strokes.push_back(
        {.points = {sheet.toWorld({middle - reach, 0, 0}), sheet.toWorld({middle + reach, 0, 0})},
         .color = edge,
         .width = edgePixels});
}

Ground bareGrid(const Camera& camera, const ViewTheme& theme, bool grid) {
    const Pose pose = isEdgeOn(camera, Vec3::UnitZ())
                          ? uprightSheet(camera, Vec3::Zero(), Vec3::UnitZ())
                          : Pose{};
    return {Ground::Kind::Backdrop, pose, blended(theme.background, theme.ground, 0.85F),
            withOpacity(theme.gridLine, grid ? 0.8 : 0)};
}

} // namespace

double gridSpacingFor(const Camera& camera) {
    const double narrowest = narrowestSquarePixels * camera.pixelSizeAt(camera.settings().target);
    return std::pow(10.0, std::ceil(std::log10(narrowest)));
}

void addGrounds(DrawList& list, const Frame& frame, const Camera& camera, const ViewTheme& theme,
                std::span<const Id> selection, bool grid, BodyView view) {
    list.gridSpacing = gridSpacingFor(camera);
    bool faced = false;
    for (std::size_t i = 0; i < frame.scene->bodies.size(); ++i) {
        const Body& body = frame.scene->bodies[i];
        if (!std::holds_alternative<Plane>(body.shape)) {
            continue;
        }
        const Appearance look = appearanceIn(view, body.appearance, body.collides);
        if (!look.visible) {
            continue;
        }
        const bool selected = std::ranges::find(selection, body.id) != selection.end();
        Ground ground = surfaceOf(look, frame.bodies[i].pose, theme);
        const bool edgeOn = isEdgeOn(camera, ground.pose.orientation * Vec3::UnitZ());
        if (selected && !edgeOn) {
            ground.fill = blended(ground.fill, theme.selection, 0.05F);
            ground.lines = blended(ground.lines, theme.selection, 0.5F);
        }
        if (edgeOn) {
            addSection(list, ground, camera,
                       selected ? theme.selection : withOpacity(theme.text, 0.6),
                       selected ? 4 : 1.5);
        } else if (facesCamera(camera, ground.pose)) {
            ground.lines = withOpacity(ground.lines, grid || look.wireframe ? 1 : 0);
            list.grounds.push_back(ground);
            faced = true;
        }
    }
    if (!faced) {
        list.grounds.insert(list.grounds.begin(), bareGrid(camera, theme, grid));
    }
    std::ranges::stable_partition(
        list.grounds, [](const Ground& ground) { return ground.kind != Ground::Kind::Surface; });
}

} // namespace polhode::ui
