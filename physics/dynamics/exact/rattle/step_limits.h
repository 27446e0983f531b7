#pragma once

#include "physics/dynamics/exact/island.h"

namespace polhode {

/// Times closer than this (s) are one moment.
inline constexpr double sameMoment = 1e-12;

/// The phase (rad) that one step may cover of an oscillation, or of the change in a force.
inline constexpr double oscillationPhase = 0.04;

/// The longest step that resolves the island's quickest motion, and lets nothing tunnel. The
/// contacts' rates must have been measured.
double accurateStep(const Island& island);

/// The time until a force starts or ends, or an open contact would close at its present rate.
double timeToNextEvent(const Island& island, bool locatingImpacts);

/// A shorter step to retry with, if the first kick changed an angular velocity too sharply, as in a
/// wedge.
std::optional<double> gentlerStep(const Island& island, double step);

/// If the step under way takes an open point too deep, the time at which it closes; or `step`.
double timeOfImpact(const Contact& contact, double step);

} // namespace polhode
