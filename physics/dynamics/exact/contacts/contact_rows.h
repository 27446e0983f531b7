#pragma once

// Sets up one contact's rows for each half kick of a RATTLE step.

#include "physics/dynamics/exact/contacts/contact.h"

#include <algorithm>
#include <optional>

namespace polhode {

enum class Half { First, Second };

/// One step of RATTLE.
struct Step {
    double length;
    /// An event may cut a step to less than this (s). Over such a sliver, the errors that earlier
    /// steps left would pass for great speeds and forces.
    double sliver;

    bool isSliver() const { return length < sliver; }
    /// The time over which it closes a gap.
    double span() const { return std::max(length, sliver); }
};

/// The points to constrain in the first half kick: those that are closed, or may land in this step,
/// or are within `slack` and would close only if the kick drove them to.
PointSet pointsToHold(const Contact& contact, Step step, double slack, bool locatingImpacts);

/// The points to constrain in the second half kick.
PointSet pointsStillClosed(const Contact& contact);

/// Sets the open block's biases and friction, and its warm start from the same half of the last
/// step. The caller applies those impulses to the bodies.
void prepareKick(Contact& contact, Half half, Step step, double tolerance);

/// For the second kick, once every warm start has been applied: turns the friction of a fast slip
/// against the slip that those leave. Any other is left to the solve.
void aimFrictionAtEnd(ContactBlock& block);

/// Corrects the first kick's biases by where the drift has led. Returns the largest change (m/s).
double correctBiases(Contact& contact, Step step);

/// Changes to kinetic friction if static friction has failed. Returns whether its law changed.
bool breakAway(Contact& contact, double tolerance);

/// How a kick's forces enter the warm start.
struct WarmStartUpdate {
    Half half;
    Step step;
    double uncutStep; ///< at least `step`
    /// If set, both kicks of a resting contact share one force, which goes this share of the way.
    std::optional<double> restingShare;
};

/// Stores the block's impulses, as forces, for the next step's warm start. `friction` is the
/// block's, in the world's frame.
void storeWarmStart(Contact& contact, const WarmStartUpdate& update, const Spatial& friction);

/// After the second kick: notes the slip, the normal force and where it acts, which are only
/// observed.
void readForces(Contact& contact, Step step);

} // namespace polhode
