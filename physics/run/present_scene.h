#pragma once

#include "physics/run/frame.h"

namespace polhode {

/// Whether two scenes run alike: they differ at most in names, looks, notes and the view.
bool runAlike(const Scene& first, const Scene& second);

/// Gives a frame the names and looks of a later scene, if that runs as its own does.
void dressAs(Frame& frame, const std::shared_ptr<const Scene>& scene);

/// The scene that starts where `frame` is. Joints keep their lengths and readings, and timed
/// forces their place in time. What the frame does not hold starts as it did.
Scene startingFrom(const Frame& frame, Scene scene);

} // namespace polhode
