#pragma once

#include "physics/dynamics/model/soft_body/soft_body_model.h"
#include "physics/scene/soft_body/soft_nodes.h"

namespace polhode {

class ForceLaws;

/// The initial state, as the scene places the body.
SoftBodyState startOf(const SoftBodyModel& model, const SoftBody& body, const World& world);

/// Zeroes the velocities that its pins and its plane forbid, matches the tension arrays to its
/// yarns, and forgets which surfaces were near.
void conform(const SoftBodyModel& model, SoftBodyState& state);

/// Turns it about its centre of mass, and gives that centre a place and a velocity.
void moveWhole(const SoftBodyModel& model, SoftBodyState& state, const Quat& wanted,
               const std::optional<Vec3>& center, const std::optional<Vec3>& velocity);

struct SoftBodyTotals {
    Vec3 center;
    Vec3 velocity;
    double kinetic;

    double elastic;
};

SoftBodyTotals totalsOf(const SoftBodyModel& model, const SoftBodyState& state);

// Of its nodes.
double fastestSpeedOf(const SoftBodyState& state);
Bounds boundsOf(const SoftBodyState& state);
/// The farthest that any is expected to move in `duration` (m).
double nodeMarginOf(const SoftBodyState& state, const ForceLaws& laws, double duration);

/// The position or the velocity of a point of the material.
Vec3 valueAt(const SoftPoint& point, const NodeField& field);

/// About the origin.
Vec3 angularMomentumOf(const SoftBodyModel& model, const SoftBodyState& state);

} // namespace polhode
