#pragma once

#include "physics/core/parallel.h"
#include "physics/core/prefetch.h"
#include "physics/dynamics/model/state.h"

#include <span>

namespace polhode {

/// Prefetches the pose and the velocity of a body that comes a little after the i-th of a list. The
/// states of a large heap do not fit the cache.
inline void prefetchMotionAfter(const State& state, std::span<const int> bodies, std::size_t i) {
    constexpr std::size_t lead = 12;
    if (i + lead < bodies.size()) {
        const BodyState& body = state.bodies[bodies[i + lead]];
        prefetchBetween(&body, &body.velocity.momentum);
    }
}

/// Calls `work(i, bodies[i])` for each body of a list, as `forEachItem` does.
template <class Work>
void forEachBody(const State& state, std::span<const int> bodies, const Work& work) {
    forEachItem(bodies.size(), [&](std::size_t i) {
        prefetchMotionAfter(state, bodies, i);
        work(i, bodies[i]);
    });
}

} // namespace polhode
