#pragma once

#include "physics/dynamics/exact/island_stage.h"
#include "physics/dynamics/exact/joint_tree/tree_solver.h"

#include <array>
#include <span>

namespace polhode {

struct TreeStage final : IslandStage {
    /// The bodies' places a moment later, from which the joints' rows get their rates of change.
    std::vector<Transform> ahead;
    double lookAhead = 0; ///< that moment (s)
};

/// A joint during a tick in which its equations stay the same: each stop stays closed or open, and
/// its motor either holds its speed or pulls its hardest throughout.
class SmoothJoint {
public:
    /// Chooses the equations, and gives the link their rows. Returns false for a joint that RATTLE
    /// must take, such as one with an error to correct and to book.
    bool begin(JointConstraint& joint, const Island& island, TreeLink& link);
    /// Whether `aimAtAccelerations` reads `TreeStage::ahead`.
    bool looksAhead() const { return !isPoint_; }

    /// Fills the link, for the solve that finds its forces. Adds those of its damper and of a
    /// straining motor to `wrenches`, and their power to `powers`.
    void aimAtAccelerations(const TreeStage& stage, TreeLink& link, std::span<Spatial> wrenches,
                            Ledger& powers);
    /// After that solve: books its motor's power, and returns whether its equations still apply.
    bool takeLoads(const TreeLink& link, Ledger& powers) const;
    /// Fills the link, for the solve that corrects its positions.
    void aimAtPositions(const TreeStage& stage, TreeLink& link);
    /// The same for its velocities, after `aimAtPositions`.
    void aimAtVelocities(TreeLink& link) const;

    /// Remembers the loads of the last solve, as the readings and as RATTLE's warm start.
    void noteLoads(const TreeLink& link) { loads_ = link.values; }
    /// Keeps the coordinate of the last measurement, from which a hinge counts its turns.
    void keepStep() { lastCoordinate_ = geometry_.coordinate.value; }
    void store(const TreeLink& link) const;

private:
    bool chooseRows();
    void measure(const TreeStage& stage, TreeLink& link, Angles angles);
    /// A ball joint's rows need only its arms, which it returns.
    std::array<Vec3, 2> measurePoint(const TreeStage& stage, TreeLink& link) const;
    void fillRows(const JointGeometry& geometry, TreeLink& link) const;

    JointConstraint* joint_ = nullptr;
    std::size_t carrier_ = 0;
    bool planar_ = false;
    bool isPoint_ = false; ///< its only equations hold two points together
    std::array<std::size_t, JointSlotCount> slots_{}; ///< of its equations
    int count_ = 0;
    double strain_ = 0;  ///< the effort of a motor that cannot hold its speed
    double damping_ = 0; ///< the damper's effort, at the last stage
    bool isSmooth_ = true;
    double lastCoordinate_ = 0;
    Vec6 loads_;
    JointGeometry geometry_;
};

} // namespace polhode
