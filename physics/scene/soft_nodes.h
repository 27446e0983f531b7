#pragma once

// Arithmetic on the numbers of a soft body's nodes. None of it builds a mesh, so it is safe before
// validation and quick at any size.

#include "physics/scene/soft_body.h"

#include <cstddef>

namespace polhode {

inline constexpr std::size_t mostSoftNodesInScene = 200'000;

/// Whether a spring joins these two nodes of the uncut form.
bool springJoins(const SoftForm& form, const NodePair& pair);

/// Gives the body other nodes. Listed pins move to the nearest new node. Cuts and a deformed start
/// have no counterpart there, and are dropped.
void changeNodes(SoftBody& body, const SoftForm& form);

/// Makes it the form with this index in `SoftForm`, of about the same size and natural frequency.
void changeSoftType(SoftBody& body, std::size_t index);

/// Whether other nodes have cost the body its cuts or its deformed start.
bool lostDetailWithNodes(const SoftBody& before, const SoftBody& after);

} // namespace polhode
