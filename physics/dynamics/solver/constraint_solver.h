#pragma once

#include "physics/dynamics/solver/direct_step.h"

namespace polhode {

/// Block Gauss-Seidel, with a direct step whenever a sweep gains too little. It starts from the
/// impulses that the constraints hold, which the bodies must already have been given.
class ConstraintSolver {
public:
    Constraints constraints;

    /// Multiply-adds spent, roughly; the caller's to reset.
    std::int64_t work = 0;

    /// Until no sweep changes a speed by more than `tolerance`.
    void solve(double tolerance);

    /// For contacts that may contradict each other: only the joints get a direct step.
    void relax(double tolerance, int sweeps);

private:
    double sweep();

    DirectStep direct_;
};

} // namespace polhode
