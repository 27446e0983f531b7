#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

#include <memory>
#include <span>

namespace polhode {

/// The "exact" step, which solves to a tolerance and locates impacts in time, unlike
/// `ApproximateStep`. It advances its bodies by one tick, or part of one, island by island. Islands
/// are independent of each other. Its storage is reused, but no result depends on what it held.
class ExactStep {
public:
    ExactStep();
    ~ExactStep();

    /// Plans the islands, and advances copies of them. Returns false if sleepers must wake first.
    /// Throws `DivergenceError`.
    bool advance(const Model& model, const State& state, double duration);
    /// After `advance` has returned false.
    std::span<const int> sleepersInReach() const;
    /// After `advance` has returned true: writes the outcome to the state.
    void commit(State& state, double duration);

private:
    class Stepper;
    std::unique_ptr<Stepper> stepper_;
};

} // namespace polhode
