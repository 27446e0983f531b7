#pragma once

#include "physics/scene/frame/frame.h"
#include "physics/scene/things.h"

namespace polhode {

/// Whether two scenes run alike: they differ at most in names, looks, notes, the view, and
/// instruments other than light gates.
bool runAlike(const Scene& first, const Scene& second);

/// Gives a frame the names and looks of a later scene, if that runs as its own does.
void dressAs(Frame& frame, const std::shared_ptr<const Scene>& scene);

/// Whether every round of two scenes goes the same way.
bool playAlike(const Scene& first, const Scene& second);

} // namespace polhode
