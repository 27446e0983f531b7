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
                StrideBody& second, bool planar, double kick);

    int index;                 ///< in the model
    std::array<int, 2> ends{}; ///< its bodies' places among the stand-ins

    /// Gives the last kick's impulses times `scale`.
    void warmStart(double scale);
    /// Adds its rows, which act on the constraints' stand-ins for its bodies.
    void open(const Pass& pass, Constraints& constraints);
    /// Gives its bodies what a solve has added to those rows.
    void close();
    /// Books the kick that has just been closed. A stop is struck if it closes faster than
    /// `bounceSpeed`.
    void book(double bounceSpeed, Ledger& ledger);
    /// After each drift.
    void measure();
    /// After the pass that follows it: how each lock will curve away from its tangent in the next.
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
    bool planar_;
    bool jerked_ = false; ///< it began the stride with velocities that it forbids
    JointState state_;
    JointGeometry geometry_;
    Slots impulses_{};       ///< along each row
    Slots unbooked_{};       ///< what the present kick has given beside those
    Slots booked_{};         ///< all that the last kick gave
    double damperShare_ = 1; ///< of its row; the rest keeps a stiff spring stable
    std::array<Row, JointSlotCount> rows_;
};

} // namespace polhode
