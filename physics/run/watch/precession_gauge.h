#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"
#include "physics/scene/frame/frame.h"

namespace polhode {

/// Measures how fast each top circles the upright, with its nutation left out. The axis nods about
/// the angular momentum, so it is that which is followed. Friction at the tip shakes it a little at
/// the nod's rate, so it is smoothed first. A linear filter changes no steady rate.
class PrecessionGauge {
public:
    /// Keeps what it has read of the tops that an edit leaves.
    void follow(const Model& model, const State& state);
    /// Call it after each tick.
    void read(const State& state);
    void fill(Frame& frame) const;

private:
    struct Reading {
        Id top = Id::World;
        std::size_t body = 0;
        std::array<Vec3, 3> stages; ///< of the filter, from the raw side
    };

    std::vector<Reading> readings_;
};

} // namespace polhode
