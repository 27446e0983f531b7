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

/// Takes a body by a point of its own frame, and draws that point towards `target` as a firm,
/// well-damped hand would, until the hand's next command.
struct Grab {
    Id id = Id::World;
    Vec3 point = Vec3::Zero();
    Vec3 target = Vec3::Zero();
};

/// A steady force (N, in the world frame) at a point of a body's own frame, until the hand's next
/// command.
struct Push {
    Id id = Id::World;
    Vec3 point = Vec3::Zero();
    Vec3 force = Vec3::Zero();
};

/// Draws one node of a soft body towards `target`, or with no target pushes it, until the hand's
/// next command.
struct HoldNode {
    Id id = Id::World;
    int node = 0;
    std::optional<Vec3> target;
    Vec3 force = Vec3::Zero();
};

/// Adds to the world's wind, until the hand's next command. In a vacuum it brings the air of a room
/// with it.
struct Blow {
    Vec3 wind = Vec3::Zero();
};

/// The body keeps its velocity, so a moving hand throws it.
struct LetGo {};

/// What can be done to a run between two ticks. The energy it adds is booked as the hand's work.
using Command = std::variant<ReplaceScene, SetMotion, Grab, Push, HoldNode, Blow, LetGo>;

} // namespace polhode
