#pragma once

#include "physics/run/replay/recording.h"
#include "ui/drawing/sketch.h"

namespace polhode::ui {

/// The recent path of the centre of mass of each thing that asks for a trail, up to `frame`. They
/// come from the recorded samples, so they do not depend on the frame rate.
std::vector<Stroke> trailsOf(const Frame& frame, const Recording& recording);

/// Pale trails of a kept run, before and after the frame's time: of the things that ask for a
/// trail, or else of the first few that move.
std::vector<Stroke> ghostTrailsOf(const Frame& frame, const Recording& kept);

} // namespace polhode::ui
