#pragma once

#include "physics/dynamics/solver/newton_solver.h"
#include "physics/dynamics/solver/sweep_momentum.h"

namespace polhode {

/// Block Gauss-Seidel, and Newton's method where that converges slowly. Which of them does the work
/// changes how soon the answer comes, and not the tolerance that it meets.
class ConstraintSolver {
public:
    Constraints constraints;

    /// Starts from the impulses that the constraints hold, which the bodies must already have been
    /// given. Returns the largest change of speed in its last sweep. That is over `tolerance` only
    /// if it found no solution.
    double solve(double tolerance);
    /// For contacts that may contradict each other: only the joints are solved exactly.
    void relax(double tolerance, int sweeps);

private:
    double sweep(double tolerance, bool first);
    double sweepUntil(double tolerance, double patience);
    double newtonCost() const;

    SweepMomentum momentum_;
    NewtonSolver newton_;
    Constraints joints_;
    double sweptEnergy_ = 0; ///< of the last sweep's changes
    double spent_ = 0;       ///< on sweeps since the first
};

} // namespace polhode
