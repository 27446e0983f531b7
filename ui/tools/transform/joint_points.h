#pragma once

#include "physics/scene/scene.h"

#include <vector>

namespace polhode::ui {

/// The points that a joint can be taken by, in the world as the scene starts it: its one pivot, or
/// else its two anchors and any wheels between them.
std::vector<Vec3> pointsOfJoint(const Scene& scene, const Joint& joint);

/// Moves one of those, and no body. A joint with a length stays as taut or as stretched as it was.
void movePointOfJoint(const Scene& scene, Joint& joint, std::size_t index, const Vec3& point);

} // namespace polhode::ui
