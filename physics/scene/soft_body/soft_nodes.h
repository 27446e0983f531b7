#pragma once

// Arithmetic on the numbers of a soft body's nodes. None of it builds a mesh, so it is safe before
// validation and quick at any size.

#include "physics/core/limits.h"
#include "physics/scene/scene.h"

#include <cstddef>

namespace polhode {

/// Whether each number means the same node in both.
bool haveSameNodes(const SoftForm& first, const SoftForm& second);

/// Whether a spring joins these two nodes of the uncut form.
bool springJoins(const SoftForm& form, const NodePair& pair);

/// Gives the body other nodes. Listed pins move to the nearest new node. Cuts and a deformed start
/// have no counterpart there, and are dropped.
void changeNodes(SoftBody& body, const SoftForm& form);

/// Gives it a form of the same type as `type`, of about its present size and natural frequency.
void changeSoftType(SoftBody& body, const SoftForm& type);

/// What `changeNodes` has dropped between two scenes, in words for the user.
std::vector<std::string> lossesWithNodes(const Scene& before, const Scene& after);

} // namespace polhode
