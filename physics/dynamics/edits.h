#pragma once

#include "physics/dynamics/model.h"
#include "physics/dynamics/state.h"

namespace polhode {

/// Every body as its scene places it.
State startingState(const Model& model);

/// The state of a run that goes on under an edited scene. Things keep their place and motion by
/// id, and only a body that is not dynamic follows an edit of those. New things, and soft bodies
/// with new nodes, start as placed.
State carryOver(const Model& before, State state, const Model& after);

/// Puts one body somewhere by hand, and wakes what that disturbs. No stride may be under way.
void placeBody(const Model& model, State& state, int index, const BodyState& placed);

/// Likewise for a soft body, which it turns about its centre of mass. Absent values stay.
void placeDeformable(const Model& model, State& state, int index, const Quat& turn,
                     const std::optional<Vec3>& center, const std::optional<Vec3>& velocity);

/// Lets go of whatever the hand has, and takes this body if there is a `hand`. No stride may be
/// under way.
void setHand(const Model& model, State& state, int index, std::shared_ptr<const Hand> hand);

} // namespace polhode
