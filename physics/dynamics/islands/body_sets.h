#pragma once

#include "physics/dynamics/islands/broad_phase.h"

#include <memory>
#include <vector>

namespace polhode {

/// The bodies, grouped by how they are stepped, so that a tick never visits those that it does not
/// move. It is derived from the rest of the state, and the lists are sorted.
struct BodySets {
    std::vector<int> exact;
    std::vector<int> approximate;
    std::vector<int> driven;                ///< kinematic, and moving
    double leastApproximateSize = infinity; ///< see `BodyModel::size`
    BodyTree sleepers;
    std::shared_ptr<const BodyTree> scenery;

    std::vector<int> awake() const;
};

inline bool isDriven(const BodyState& body) {
    return body.motion == Motion::Kinematic &&
           (body.isSteered ||
            body.velocity.linear.squaredNorm() + body.velocity.angular.squaredNorm() > 0);
}

/// Rebuilds `State::sets`, and moves each contact's cache to the list where it now belongs. The
/// scenery tree is reused if the state already has sets. Call this after any change to a body's
/// `Activity`. No stride may be under way.
void sortIntoSets(const Model& model, State& state);

/// Moves bodies to the approximate step, or back from it.
void setApproximate(const Model& model, State& state, std::span<const int> bodies,
                    bool approximate);

} // namespace polhode
