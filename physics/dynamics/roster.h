#pragma once

#include "physics/dynamics/pair_search.h"

#include <memory>
#include <vector>

namespace polhode {

/// The bodies, by how they are stepped, so that a tick never looks at those it does not move. It
/// follows from the rest of the state, and the lists are sorted.
struct Roster {
    std::vector<int> exact;
    std::vector<int> soft;
    std::vector<int> driven;         ///< kinematic, and moving
    double leastSoftSize = infinity; ///< see `sizeOf`
    BodyTree sleepers;
    std::shared_ptr<const BodyTree> scenery;

    std::vector<int> awake() const;
};

inline bool isDriven(const BodyState& body) {
    return body.motion == Motion::Kinematic &&
           body.velocity.linear.squaredNorm() + body.velocity.angular.squaredNorm() > 0;
}

/// To be called, between strides, when regimes have changed: draws up the roster, and moves what
/// is remembered of each contact to the list where it now belongs. The scenery is kept from the
/// state's last roster, if it has one.
void enrol(const Model& model, State& state);

} // namespace polhode
