#pragma once

#include "physics/core/simd.h"
#include "physics/dynamics/solver/constraints.h"

#include <cstdint>

namespace polhode {

/// Carries a value on by a share of its last step, and notes the step that this makes.
template <class Value, class Share>
POLHODE_INLINE void carryOn(Value& value, Value& before, Value& direction, Share share) {
    value = value + share * direction;
    direction = value - before;
    before = value;
}

/// Accelerates Gauss-Seidel by extrapolating along earlier sweeps: the nonsmooth nonlinear
/// conjugate gradient method (Silcowitz-Hansen, Niebe and Erleben, 2010). Its storage is reused.
class SweepMomentum {
public:
    /// Before the first sweep that it is to follow.
    void start(const Constraints& constraints);
    /// Before a sweep relaxes the block with this number. Most of a crowd's have converged by now,
    /// and are never followed.
    void follow(std::size_t number, ContactBlock& block) {
        if (isFollowed_[number] == 0) {
            add(number, block);
        }
    }
    /// After a sweep, carries the impulses on by this share of their last step. It may leave them
    /// out of bounds, so another sweep must follow.
    void extrapolate(double share);

    /// The share, from the energies of the last two sweeps' changes. The direction restarts if they
    /// have grown.
    static double shareAfter(double earlier, double last) {
        return last < earlier ? last / earlier : 0;
    }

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

    void add(std::size_t number, ContactBlock& block);
    void add(SolverBody& body);

    std::vector<std::uint8_t> isFollowed_; ///< by block
    std::vector<Impulse> impulses_;
    std::vector<Motion> motions_;
};

} // namespace polhode
