#pragma once

#include "physics/scene/scene.h"

namespace polhode::ui {

/// The ways in which a thing can be stretched and stay the kind of shape that it is, fewest first.
enum class Stretch { Never, Evenly, RadiusAndHeight, EachAxis };

Stretch stretchOf(const Scene& scene, Id id);

/// Stretches a body or a top about its origin, by factors along its own axes that its `Stretch`
/// allows. The joints and forces on it keep their places on its surface.
void resizeThing(Scene& scene, Id id, const Vec3& factors);

} // namespace polhode::ui
