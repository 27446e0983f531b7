#pragma once

#include "physics/run/simulation/simulation.h"
#include "ui/drawing/sketch.h"

#include <span>
#include <unordered_set>
#include <vector>

namespace polhode::ui {

inline constexpr QColor overlapColor(214, 40, 40);

/// The bodies to tint. Scenery keeps its colour.
std::unordered_set<Id> overlappingBodies(const Scene& scene,
                                         std::span<const Simulation::Intrusion> overlaps);

/// Says how deep the deepest few are, beside the bodies that are at fault.
std::vector<Label> overlapLabels(const Frame& frame,
                                 std::span<const Simulation::Intrusion> overlaps);

} // namespace polhode::ui
