#pragma once

#include "physics/scene/scene.h"

namespace polhode {

/// A thing, and then all that welds join to it, directly or not. That may include `Id::World`.
std::vector<Id> weldedGroupOf(const Scene& scene, Id thing);

/// `after` is `before` with another start for the group's first thing. Gives the rest of the group
/// the same change of place and of motion, as parts of one rigid body.
void carryWelded(const Scene& before, std::span<const Id> group, Scene& after);

} // namespace polhode
