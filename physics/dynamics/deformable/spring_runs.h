#pragma once

#include "physics/dynamics/deformable/deformable_state.h"
#include "physics/scene/soft_mesh.h"

namespace polhode {

/// A mesh's springs, but for its threads, laid out in runs: the i-th of a run joins node a + i to
/// node b + i, so a run is plain vector arithmetic. Short gaps are filled with springs of no
/// stiffness.
class SpringRuns {
public:
    SpringRuns() = default;
    explicit SpringRuns(const SoftMesh& mesh);

    Eigen::Index size() const { return stiffness_.size(); }

    /// Adds their forces, and writes their directions.
    void pull(const NodeField& positions, NodeField& directions, NodeField& forces) const;

    /// Adds the forces of dampers whose coefficients are the springs' stiffnesses.
    void resist(const NodeField& velocities, const NodeField& directions, NodeField& forces) const;

    double energy(const NodeField& positions) const;

    /// A bound on the squared angular frequency of any mode, however the springs are turned.
    double fastestModeSquared(const NodeValues& inverseMass) const;

private:
    struct Run {
        Eigen::Index first; ///< among the springs
        Eigen::Index count;
        Eigen::Index a;
        Eigen::Index b;
    };

    std::vector<Run> runs_;
    NodeValues stiffness_;
    NodeValues restLength_;
};

} // namespace polhode
