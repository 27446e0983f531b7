#pragma once

#include "physics/joints/joints.h"
#include "physics/scene/scene.h"

namespace polhode {

/// Gives numbers to the lengths and anchors that joints leave to the way things are placed.
class AsPlaced {
public:
    /// The scene must outlive this.
    explicit AsPlaced(const Scene& scene) : scene_(scene) {}

    /// No turn and no shift for the world.
    Pose poseOf(Id id) const;
    /// Where an anchor starts in the world. On a soft body, it follows a deformed start.
    Vec3 placeOf(Id id, const Vec3& anchor) const;
    Vec3 anchorB(const Joint& joint) const;
    double length(const Joint& joint) const;

    /// Writes its length or its anchor into the joint, so that it no longer follows the bodies.
    void writeOut(Joint& joint) const;

private:
    const Scene& scene_;
};

/// The same scene, with every joint's as-placed length and anchor written out.
Scene withJointsAsPlaced(Scene scene);

} // namespace polhode
