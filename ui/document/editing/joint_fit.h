#pragma once

#include "physics/scene/scene.h"

#include <span>

namespace polhode::ui {

/// Refits the joints on things that have been placed anew since `before`, so that the run does not
/// start with a jerk. Rods, taut ropes and pivots follow, and a spring stretches.
void refitJoints(Scene& scene, const Scene& before, std::span<const Id> moved);

} // namespace polhode::ui
