#pragma once

#include "physics/scene/scene.h"

namespace polhode::ui {

/// The ways in which a thing can be stretched and stay the kind of shape that it is, fewest first.
enum class Stretch { Never, Evenly, RadiusAndHeight, EachAxis };

Stretch stretchOf(const Scene& scene, Id id);

/// Along its own axes, at rest. A cloth and a ring have no depth.
Vec3 sizeOfForm(const SoftForm& form);

/// Stretches a body, a top or a soft body about its origin, by factors along its own axes that its
/// `Stretch` allows. The joints and forces on it keep their places on its surface.
void resizeThing(Scene& scene, Id id, const Vec3& factors);

} // namespace polhode::ui
