#pragma once

// Sets up one contact's rows for each half kick of a RATTLE step.

#include "physics/dynamics/exact/contacts/contact.h"

namespace polhode {

enum class Half { First, Second };

/// The points to constrain in the first half kick: those that are closed, or may land in this step,
/// or are within `slack` and would close only if the kick drove them to.
PointSet pointsToHold(const Contact& contact, double step, double slack, bool locatingImpacts);

/// Sets the open block's biases and friction, and its warm start from the same half of the last
/// step. The caller applies those impulses to the bodies.
void prepareKick(Contact& contact, Half half, double step, double tolerance);

/// Corrects the first kick's biases by where the drift has led. Returns the largest change (m/s).
double correctBiases(Contact& contact, double step);

/// Changes to kinetic friction if static friction has failed. Returns whether its law changed.
bool breakAway(Contact& contact, double tolerance);

/// Stores the block's impulses, as forces, for the next step's warm start. `uncutStep` is at least
/// `step`.
void storeWarmStart(Contact& contact, Half half, double step, double uncutStep);

} // namespace polhode
