#pragma once

#include "physics/dynamics/solver/constraints.h"

namespace polhode {

/// Accelerates Gauss-Seidel by extrapolating along earlier sweeps: the nonsmooth nonlinear
/// conjugate gradient method (Silcowitz-Hansen, Niebe and Erleben, 2010). Its storage is reused.
class SweepMomentum {
public:
    /// Before the first sweep that it is to follow.
    void start(const Constraints& constraints);
    /// After a sweep, whose changes had this energy. It may leave impulses out of bounds, so
    /// another sweep must follow.
    void extrapolate(double energy);

private:
    struct Impulse {
        double* value;
        double before;
        double direction = 0;
    };

    struct Motion {
        SolverBody* body;
        Velocity before;
        Velocity direction;
    };

    std::vector<Impulse> impulses_;
    std::vector<Motion> motions_;

    double lastEnergy_ = 0;
};

} // namespace polhode
