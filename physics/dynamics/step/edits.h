// Changes to a run from outside. Each ends any stride, wakes the bodies that it disturbs, and books
// its change of energy under `Account::Hand`.
//
// The velocities of soft bodies lag half a step behind, so a change first brings them up to date.
// Otherwise the forces after it would also act for the half step before it.
#pragma once

#include "physics/dynamics/step/workspace.h"

namespace polhode {

/// Every body as its scene places it.
State startingState(const Model& model);

/// The state of a run that goes on under an edited scene. Things keep their place and motion by
/// id, and only a body that is not dynamic follows an edit of those. New things, and soft bodies
/// with new nodes, start as placed.
State carryOver(const Model& before, State state, const Model& after, Workspace& workspace);

/// Goes on under a model that differs only in that more joints are broken. The energy in their
/// springs is lost as an impact's is.
void releaseBrokenJoints(const Model& before, State& state, const Model& after,
                         Workspace& workspace);

void placeBody(const Model& model, State& state, Workspace& workspace, int index,
               const SetMotion& change);

/// A soft body's position is that of its centre of mass, and the orientation turns it about that.
void placeSoftBody(const Model& model, State& state, Workspace& workspace, int index,
                   const SetMotion& change);

/// Lets go of whatever the hand has.
void letGo(const Model& model, State& state, Workspace& workspace);

/// Takes a body in the hand. `hand.point` comes in the frame of the shape.
void takeHold(const Model& model, State& state, Workspace& workspace, int index, Hand hand);

void wakeAll(const Model& model, State& state, Workspace& workspace);

} // namespace polhode
