#pragma once

// A "yarn" is one edge of an inextensible cloth's warp or weft. Yarns are far too stiff to step
// explicitly, so each line of them is solved for the tensions that restore its length at the end of
// the step, as in SHAKE. That is a tridiagonal system. With w the nodes' inverse masses, n the
// yarns' directions and K their stiffness, its entries are
//     w_a + w_b + 1 / (K kick step)    on the diagonal
//     -w n . n'                        between neighbours

#include "physics/dynamics/model/soft_body/columns.h"
#include "physics/dynamics/model/soft_body/soft_body_state.h"
#include "physics/scene/soft_body/soft_mesh.h"

namespace polhode {

/// All the yarns that run one way. The i-th joins node i to node i + offset.
struct YarnFamily {
    YarnFamily() = default;
    YarnFamily(const SoftMesh& mesh, int nodeOffset, int rowLength, const NodeValues& inverseMass);

    int offset = 0;
    double restLength = 0;
    double crossingTime = infinity; ///< of a wave along one yarn (s)
    NodeValues present;             ///< 1 or 0
    NodeValues compliance;          ///< 1 / K
    Columns constants; ///< inverse masses, `present` and `compliance`, in single precision
    /// The order of elimination. Lines are interleaved, so that consecutive operations are
    /// independent.
    std::vector<int> order;

    double energy(const NodeValues& tensions) const;
    /// The squared angular frequency of the quickest sideways swing that these tensions give.
    double swingSquared(const NodeValues& tensions, const NodeValues& inverseMass) const;
};

/// Solves one family in each kick of a tick. Changes of tension are computed in single precision,
/// and each sweep corrects the rounding of the last. Its storage is reused.
class YarnSolver {
public:
    void attach(const YarnFamily& family, SoftBodyState& state, NodeValues& tensions);
    /// Warm starts with the last step's tensions. A `step` of 0 constrains only the velocities.
    void begin(double kick, double step);
    /// Returns the largest impulse that it added, over the mass of a node (m/s).
    double sweep();
    /// The work of this kick's tensions, at the mean of these velocities and the present ones.
    double work(const NodeField& earlier);

private:
    const YarnFamily* family_ = nullptr;
    SoftBodyState* state_ = nullptr;
    NodeValues* tensions_ = nullptr;
    double kick_ = 0;
    double step_ = 0;
    double span_ = 0; ///< the time over which a stretch is corrected (s)

    Columns columns_;
};

} // namespace polhode
