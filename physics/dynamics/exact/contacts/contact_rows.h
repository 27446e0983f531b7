#pragma once

// What one contact puts into each half kick of a step.

#include "physics/dynamics/exact/contacts/contact.h"

namespace polhode {

enum class Half { First, Second };

/// The points that the first kick holds: those that are closed, or may land in this step, or are
/// within `slack` and would close only if the kick drove them to.
PointSet pointsToHold(const Contact& contact, double step, double slack, bool locatingImpacts);

/// Gives the open block its biases, its friction and the impulses of the last such kick. The
/// bodies are not yet given those.
void prepareKick(Contact& contact, Half half, double step, double tolerance);

/// Corrects the first kick's biases by where the drift has led. Returns the largest change (m/s).
double correctBiases(Contact& contact, double step);

/// Changes to kinetic friction if static friction has failed. Returns whether its law changed.
bool breakAway(Contact& contact, double tolerance);

/// Stores the block's impulses as the next step's first guess. `uncutStep` is at least `step`.
void storeWarmStart(Contact& contact, Half half, double step, double uncutStep);

} // namespace polhode
