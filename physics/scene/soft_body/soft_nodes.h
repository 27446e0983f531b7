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

struct NodeWeight {
    int node = 0;
    double weight = 0;
};

/// A point of a soft body's material, as a weighted mean of the nodes of its cell.
using SoftPoint = std::vector<NodeWeight>;

/// The point that lies at `place` in the rest shape, or else the nearest to it.
SoftPoint softPointAt(const SoftForm& form, const Vec3& place);

/// Where that point starts, in the body's frame.
Vec3 startOfPoint(const SoftBody& body, const Vec3& place);

/// The place in the rest shape of the point that starts at `start`. In a deformed start, it is that
/// of the nearest node.
Vec3 pointStartingAt(const SoftBody& body, const Vec3& start);

/// Changes the body's form. If the nodes differ, listed pins move to the nearest new node, and cuts
/// and a deformed start are dropped.
void changeNodes(SoftBody& body, const SoftForm& form);

/// Converts the body to the type of `type`, keeping about the same size and natural frequency.
void changeSoftType(SoftBody& body, const SoftForm& type);

/// What `changeNodes` has dropped between two scenes, in words for the user.
std::vector<std::string> lossesWithNodes(const Scene& before, const Scene& after);

} // namespace polhode
