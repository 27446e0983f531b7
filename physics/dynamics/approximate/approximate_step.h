// The step of `"accuracy": "fast"`. Its bodies are stepped a whole stride ahead, and take no part
// in the ticks meanwhile.
#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

#include <memory>

namespace polhode {

/// Its storage is reused, but carries no meaning from stride to stride.
class ApproximateStep {
public:
    ApproximateStep();
    ~ApproximateStep();

    /// Sees that a stride of at most `mostTicks` is under way, if any body takes this step.
    /// Sleeping and exact bodies that one could meet on the way join it. Throws `DivergenceError`.
    void beginStride(const Model& model, State& state, int mostTicks);
    /// After each tick: ends the stride if it is over, or if an exact body has gone farther than it
    /// reckoned with.
    void followStride(const Model& model, State& state);
    /// Ends any stride at the present tick, by taking it again shorter.
    void endStride(const Model& model, State& state);

private:
    class Stepper;
    std::unique_ptr<Stepper> stepper_;
};

} // namespace polhode
