#pragma once

#include "physics/scene/scene.h"

#include <memory>
#include <optional>
#include <variant>

namespace polhode {

/// Goes on with an edited scene. Things keep their motion by id, and new ones start as placed.
struct ReplaceScene {
    std::shared_ptr<const Scene> scene;
};

/// Changes the present state of one body or top, and not the scene. Absent values stay.
struct SetMotion {
    Id id = Id::World;
    std::optional<Vec3> position;
    std::optional<Quat> orientation;
    std::optional<Vec3> velocity;
    std::optional<Vec3> angularVelocity;
    std::optional<Motion> motion;
};

/// What can be done to a run between two ticks. The energy it adds is booked as the hand's work.
using Command = std::variant<ReplaceScene, SetMotion>;

} // namespace polhode
