#pragma once

#include "physics/dynamics/joints/joint_geometry.h"
#include "physics/dynamics/soft_step/softness.h"
#include "physics/dynamics/soft_step/stride_body.h"

#include <array>

namespace polhode {

/// A joint during one stride. It is measured afresh after every drift, and its locks are solved
/// together, so a thin link holds as well as a ball.
class StrideJoint {
public:
    /// The impulses start as those of a kick of length `kick`.
    StrideJoint(int jointIndex, const JointModel& joint, const JointState& from, StrideBody& first,
                StrideBody& second, bool planar, double kick);

    int index; ///< in the model

    /// Gives the spring's impulse, and the last kick's other impulses times `scale`.
    void warmStart(double scale, const Pass& pass);
    void solve(const Pass& pass);
    /// Books the kick that has just been closed.
    void book(Ledger& ledger);
    /// To be called after a drift of this length.
    void follow(double step);

    JointState remember(double kick) const;

private:
    using Slots = std::array<double, JointSlotCount>;
    static constexpr std::size_t maxLocks = LowerStop;

    void measure();
    const JointMeasure& rowOf(std::size_t slot) const;
    double coupling(const JointMeasure& first, const JointMeasure& second) const;
    double rateOf(const JointMeasure& row) const;
    double error() const;
    void push(const JointMeasure& row, double impulse) const;
    void settle(std::size_t slot, double impulse);
    void solveLocks(const Pass& pass);
    void solveStop(std::size_t slot, const Pass& pass);
    void solveDrives(const Pass& pass);

    const JointModel* model_;
    StrideBody* a_;
    StrideBody* b_;
    bool planar_;
    JointState state_;
    JointGeometry geometry_;
    Slots impulses_{}; ///< along each row; the upper stop's is negative
    Slots unbooked_{}; ///< what the present kick has given beside those
    Slots booked_{};   ///< all that the last kick gave
    double springImpulse_ = 0;
    double mobility_ = 0; ///< of the coordinate
    std::array<double, maxLocks> driftRates_{};
    /// The locks' mobility as L D L^T: L below the diagonal, and the inverse of D on it.
    std::array<std::array<double, maxLocks>, maxLocks> factors_{};
};

} // namespace polhode
