#pragma once

#include "ui/document/kept_runs.h"
#include "ui/drawing/sketch.h"

#include <span>
#include <vector>

namespace polhode::ui {

/// The recent path of the centre of mass of each thing that asks for a trail, up to `frame`. They
/// come from the recorded samples, so they do not depend on the frame rate.
///
/// Before them come the paths in each kept run, in its colour, before and after the frame's time.
/// While there are such runs and nothing asks for a trail, the first few moving things have one.
std::vector<Stroke> trailsOf(const Frame& frame, const Recording& recording,
                             std::span<const KeptRun> kept = {});

} // namespace polhode::ui
