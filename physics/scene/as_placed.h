#pragma once

#include "physics/scene/scene.h"

#include <unordered_map>

namespace polhode {

/// Gives numbers to the lengths and anchors that joints leave to the way things are placed.
class AsPlaced {
public:
    explicit AsPlaced(const Scene& scene);

    const Pose& poseOf(Id id) const { return poses_.at(id); }
    Vec3 anchorB(const Joint& joint) const;
    double length(const Joint& joint) const;

private:
    std::unordered_map<Id, Pose> poses_;
};

bool hasLength(const Joint& joint);

/// The same scene, with every joint's as-placed length and anchor written out.
Scene withJointsAsPlaced(Scene scene);

} // namespace polhode
