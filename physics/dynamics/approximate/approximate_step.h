// The game-style solver of `"accuracy": "fast"`. It advances its bodies a whole stride (see
// `Stride`) at once, and they take no part in the ticks until that ends.
#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

#include <memory>

namespace polhode {

/// Its storage is reused, but no result depends on what it held.
class ApproximateStep {
public:
    ApproximateStep();
    ~ApproximateStep();

    /// Begins a stride of at most `mostTicks`, unless one is under way or no body takes this step.
    /// Sleeping and exact bodies that its bodies could reach join it. Throws `DivergenceError`.
    void beginStride(const Model& model, State& state, int mostTicks);
    /// Call after each tick. Ends the stride if it is over, or if an exact body has used up its
    /// `Activity::freeTravel`.
    void followStride(const Model& model, State& state);
    /// Ends any stride at the present tick, by recomputing it from its start with fewer ticks.
    void endStride(const Model& model, State& state);

private:
    class Stepper;
    std::unique_ptr<Stepper> stepper_;
};

} // namespace polhode
