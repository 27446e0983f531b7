#pragma once

#include "physics/dynamics/exact/island.h"

namespace polhode {

/// Times closer than this (s) are one moment.
inline constexpr double sameMoment = 1e-12;

/// The longest step that resolves the island's quickest motion, and lets nothing tunnel.
double accurateStep(const Island& island);

/// The time until a force starts or ends, or an open contact would close at its present rate.
double timeToNextEvent(const Island& island, bool locatingImpacts);

/// A shorter step to retry with, if the first kick changed an angular velocity too sharply, as in a
/// wedge.
std::optional<double> gentlerStep(const Island& island, double step);

/// If the step under way takes an open point too deep, the time at which it closes; or `step`.
double timeOfImpact(const Contact& contact, double step);

} // namespace polhode
