#pragma once

#include "physics/dynamics/approximate/compliance.h"
#include "physics/dynamics/approximate/stride_body.h"
#include "physics/dynamics/solver/constraints.h"
#include "physics/joints/joint_geometry.h"

#include <array>

namespace polhode {

/// A joint during one stride. It is measured afresh after every drift, and all joints are solved
/// together, so a light link holds a heavy load.
class StrideJoint {
public:
    /// The impulses start as those of a kick of length `kick`.
    StrideJoint(int jointIndex, const JointModel& joint, const JointState& from, StrideBody& first,
                StrideBody& second, const StrideBody& carrier, bool planar, double kick);

    double motorSpeed = 0;     ///< beside that of its model, which is 0 under a live formula
    int index;                 ///< in the model
    std::array<int, 2> ends{}; ///< its bodies' indices in `Constraints::bodies`

    /// Applies the last kick's impulses times `scale`.
    void warmStart(double scale);
    /// Adds its rows, which act on the copies of its bodies in `constraints`.
    void open(const Pass& pass, Constraints& constraints);
    /// Applies to its own bodies the impulses that the solve added to those rows.
    void close();
    /// How far the bodies' present speeds are from those that its locks were solved for (m/s).
    double lockError() const;
    /// Books the kick that has just been closed. A stop is struck if it closes faster than
    /// `bounceSpeed`.
    void book(double bounceSpeed, Ledger& ledger);
    /// After each drift.
    void measure();
    /// Call after the relaxing pass. Predicts each equality constraint's second-order error in the
    /// next drift, for its bias.
    void foreseeCurving(double step);

    JointState remember(double kick) const;

private:
    using Slots = std::array<double, JointSlotCount>;

    double rateOf(const JointMeasure& row) const;

    void push(const JointMeasure& row, double impulse) const;
    Row& openRow(std::size_t slot, Constraints& constraints);
    void openLocks(const Pass& pass, Constraints& constraints);
    void openStop(std::size_t slot, const Pass& pass, Constraints& constraints);
    void openDrives(const Pass& pass, Constraints& constraints);

    const JointModel* model_;
    StrideBody* a_;
    StrideBody* b_;
    const StrideBody* carrier_;
    bool planar_;
    bool jerked_ = false; ///< it began the stride with velocities that it forbids
    JointState state_;
    JointGeometry geometry_;
    Slots impulses_{}; ///< along each row
    Slots unbooked_{}; ///< `impulses_` plus this is the present kick's whole impulse
    Slots booked_{};   ///< all that the last kick gave
    /// The real damper's part of its row; the rest steadies a stiff spring.
    double damperShare_ = 1;
    std::array<Row, JointSlotCount> rows_;
};

} // namespace polhode
