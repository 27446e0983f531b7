#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

namespace polhode {

// Gears, and joints that break.

/// Completes the gears of a model whose other joints are compiled. Throws `InputError`.
void meshGears(const Scene& scene, Model& model);

/// Has these joints, and the gears on them, hold nothing, and lists those that may yet break.
void breakJoints(const Scene& scene, std::span<const Id> broken, Model& model);

/// The joint that is farthest past its strength, or that has run off its track. An impact counts as
/// its impulse spread over a tick.
std::optional<Id> failingJoint(const Model& model, const State& state);

} // namespace polhode
