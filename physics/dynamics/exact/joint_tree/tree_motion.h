#pragma once

#include "physics/dynamics/exact/island.h"
#include "physics/dynamics/exact/joint_tree/smooth_joint.h"

#include <vector>

namespace polhode {

/// Where each quantity starts in a body's column of a `TreeState`.
struct TreeEntry {
    enum : int {
        Center = 0,
        Velocity = 3,
        Momentum = 6,    ///< angular
        Orientation = 9, ///< a quaternion's x, y, z and w
        Count = 13,
    };
};

using TreeState = Eigen::Matrix<double, TreeEntry::Count, Eigen::Dynamic>;

/// The differential equation of bodies that touch nothing, and whose joints make a tree. Its
/// storage is reused.
class TreeMotion {
public:
    /// Returns whether the island is such a tree, and if so gives its state.
    bool begin(Island& island, TreeState& state);

    /// The rates of a state at `elapsed` seconds into the tick, and the power of each account.
    /// `step` sets the scale of its differences. Returns false if the motion is not smooth there.
    bool findRates(const TreeState& state, double elapsed, double step, TreeState& rates,
                   Ledger& powers);
    /// Projects out the joints' drift, after the last stage of a step. Returns the greatest change
    /// that this made to the speed of any point (m/s).
    double project(TreeState& state, double elapsed);
    /// The greatest speed of any point of a body (m/s), at the velocity and momentum of `column`.
    double speedOf(std::size_t body, const Eigen::Ref<const Vec6>& column) const;

    /// The last `project` ended a step that is kept.
    void keepStep();
    /// Leaves the island in this state, at the end of its tick.
    void store(const TreeState& state, const TreeState& rates, double duration);

private:
    void place(const TreeState& state, double elapsed);
    void lookAhead(double step);

    Island* island_ = nullptr;
    bool looksAhead_ = false;
    TreeStage stage_;
    std::vector<Mobility> mobilities_;
    std::vector<SmoothJoint> joints_;
    std::size_t jointCount_ = 0;
    TreeSolver solver_;
    // By slot.
    std::vector<Spatial> applied_; ///< every wrench but those of uniform fields and of equations
    std::vector<Vec6> motions_;
    std::vector<Vec6> reactions_;
    std::vector<Vec6> shifts_;
};

} // namespace polhode
