#include "ui/view/navigation/framing.h"

#include "physics/scene/things.h"

#include <algorithm>

namespace polhode::ui {
namespace {

/// Things that move need room to move in; a bowl is that room already.
constexpr double openFill = 0.62;
constexpr double bowlFill = 0.93;

bool isBowl(const Body& body) {
    return std::holds_alternative<Bowl>(body.shape);
}

} // namespace

Bounds boundsOfAction(const Frame& frame) {
    const Scene& scene = *frame.scene;
    const std::vector<Id> all = idsIn(scene);
    std::vector<Id> active;
    std::ranges::copy_if(all, std::back_inserter(active),
                         [&](Id id) { return hasMotion(scene, id); });
    for (const Body& body : scene.bodies) {
        if (isBowl(body)) {
            active.push_back(body.id);
        }
    }
    const Bounds moving = boundsOfThings(frame, active);
    return moving.isEmpty() ? boundsOfThings(frame, all) : moving;
}

CameraSettings defaultCamera(const Frame& frame, const QSizeF& viewport) {
    CameraSettings start = frame.scene->world.planar ? flatOn({}) : CameraSettings{};
    Bounds bounds = boundsOfAction(frame);
    if (bounds.isEmpty()) {
        if (frame.scene->world.planar &&
            !frame.scene->bodies.empty()) { // nothing is built under the floor
            constexpr double raisedShare = 0.33;
            start.target.z() =
                raisedShare * viewport.height() * Camera(start, viewport).pixelSizeAt(start.target);
        }
        return start;
    }
    bounds.extend(Vec3::Zero());
    const bool inBowl = std::ranges::any_of(frame.scene->bodies, isBowl);
    return Camera(start, viewport).framing(bounds, inBowl ? bowlFill : openFill);
}

CameraSettings flatOn(CameraSettings settings) {
    settings.azimuth = -pi / 2;
    settings.elevation = 0;
    settings.orthographic = true;
    return settings;
}

} // namespace polhode::ui
