#pragma once

#include "physics/dynamics/solver/newton_solver.h"
#include "physics/dynamics/solver/packed_sweeps.h"
#include "physics/dynamics/solver/sweep_momentum.h"

namespace polhode {

/// Block Gauss-Seidel, which changes to Newton's method where it converges slowly. Both meet the
/// same tolerance. A "sweep" is one Gauss-Seidel iteration over all the constraints.
class ConstraintSolver {
public:
    /// Whether the next solve will start from this one's answer, and have much the same contacts.
    /// Newton's method is then worth more than it saves in this solve, as it leaves less error for
    /// those that follow.
    enum class Outlook { Lasting, Passing };

    Constraints constraints;

    /// Warm starts from the constraints' impulses, which must already have been applied to the
    /// bodies. Returns the largest change of speed in its last sweep (m/s). That exceeds
    /// `tolerance` only if it found no solution.
    double solve(double tolerance, Outlook outlook = Outlook::Lasting);
    /// Removes the constraints.
    void clear() {
        constraints.clear();
        startingError_ = 0;
    }
    /// The largest change of speed in the first sweep of any solve since then (m/s).
    double startingError() const { return startingError_; }
    /// Solves the joints exactly, then takes at most this many sweeps. It is for contacts that may
    /// contradict each other.
    void relax(double tolerance, int sweeps);

private:
    enum class Sweep { First, Plain, WithMomentum };

    /// How long sweeps go on before Newton's method takes over.
    struct Handover {
        double patience;   ///< as a multiple of its cost
        double trialShare; ///< the share of that, after which their rate of convergence is believed
    };

    SweepResult sweep(double tolerance, Sweep kind);
    bool solveAlone(double tolerance);
    double sweepUntil(double tolerance, Handover handover, Outlook outlook);
    std::optional<double> sweepPacked(double tolerance, Handover handover);
    template <class Sweeper>
    SweepResult accelerate(double tolerance, Handover handover, SweepResult last,
                           Sweeper sweeper) const;
    double newtonCost() const;

    SweepMomentum momentum_;
    PackedSweeps packed_;
    NewtonSolver newton_;
    Constraints joints_;
    double startingError_ = 0;
};

} // namespace polhode
