#pragma once

#include "physics/dynamics/deformable/deformable_model.h"

namespace polhode {

/// As its scene places it.
DeformableState startOf(const DeformableModel& model, const SoftBody& body, const World& world);

/// Stops what its pins and its plane forbid, and fits its tensions to its threads.
void conform(const DeformableModel& model, DeformableState& state);

/// Turns it about its centre of mass, and gives that centre a place and a velocity.
void moveWhole(const DeformableModel& model, DeformableState& state, const Quat& wanted,
               const std::optional<Vec3>& center, const std::optional<Vec3>& velocity);

struct DeformableTotals {
    Vec3 center;
    Vec3 velocity;
    double kinetic;
    double potential;
    double elastic;

    double energy() const { return kinetic + potential + elastic; }
};

DeformableTotals totalsOf(const DeformableModel& model, const DeformableState& state,
                          const World& world);

/// About the origin.
Vec3 angularMomentumOf(const DeformableModel& model, const DeformableState& state);

} // namespace polhode
