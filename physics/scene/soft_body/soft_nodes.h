#pragma once

// Arithmetic on a soft body's node indices. None of it builds a mesh, so it is safe before
// validation and fast at any size.

#include "physics/core/limits.h"
#include "physics/scene/scene.h"

#include <cstddef>

namespace polhode {

/// Whether each index refers to the same node in both forms.
bool haveSameNodes(const SoftForm& first, const SoftForm& second);

/// Whether a spring joins these two nodes of the uncut form.
bool springJoins(const SoftForm& form, const NodePair& pair);

/// Changes the body's form. If the nodes differ, listed pins move to the nearest new node, and cuts
/// and a deformed start are dropped.
void changeNodes(SoftBody& body, const SoftForm& form);

/// Converts the body to the type of `type`, keeping about the same size and natural frequency.
void changeSoftType(SoftBody& body, const SoftForm& type);

/// What `changeNodes` has dropped between two scenes, in words for the user.
std::vector<std::string> lossesWithNodes(const Scene& before, const Scene& after);

} // namespace polhode
