#pragma once

#include "physics/scene/scene.h"

#include <vector>

namespace polhode::ui {

/// The points that a joint or a fluid can be taken by, in the world as the scene starts it. A joint
/// has its one pivot, or else its two anchors and any wheels between them. A track has its path. A
/// fluid has the middle of its surface, which moves it, and a corner there, which sizes it. Other
/// things have none.
std::vector<Vec3> pointsOfThing(const Scene& scene, Id id);

/// Moves one of those, and no body. A joint with a length stays as taut or as stretched as it was.
void movePointOfThing(const Scene& before, Scene& after, Id id, std::size_t index,
                      const Vec3& point);

} // namespace polhode::ui
