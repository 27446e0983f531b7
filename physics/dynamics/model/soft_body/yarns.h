#pragma once

// The warp and weft of an inextensible cloth are far too stiff to step explicitly. Each line of
// them is solved for the tensions that give it its length at the end of the step (as SHAKE does),
// which is a tridiagonal system: with w the nodes' inverse masses, n the yarns' directions and K
// their stiffness, its diagonal is w_a + w_b + 1 / (K kick step), and neighbours couple by -w n .
// n'.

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
    NodeValues present;    ///< 1 or 0
    NodeValues compliance; ///< 1 / K
    Columns constants;     ///< inverse masses, `present` and `compliance`, in single precision
    /// Each after the one before it in its line, with lines interleaved so that none waits.
    std::vector<int> order;

    double energy(const NodeValues& tensions) const;
    /// The squared angular frequency of the quickest sideways swing that these tensions give.
    double swingSquared(const NodeValues& tensions, const NodeValues& inverseMass) const;
};

/// Solves one family through the kicks of a tick. Changes of tension are found in single precision,
/// and each sweep mends the last one's rounding. Its storage is reused.
class YarnSolver {
public:
    void attach(const YarnFamily& family, SoftBodyState& state, NodeValues& tensions);
    /// Gives the nodes the last step's tensions. A `step` of 0 only matches the velocities.
    void begin(double kick, double step);
    void sweep();

private:
    const YarnFamily* family_ = nullptr;
    SoftBodyState* state_ = nullptr;
    NodeValues* tensions_ = nullptr;
    double kick_ = 0;
    double step_ = 0;
    double span_ = 0; ///< the time over which a stretch is made good

    Columns columns_;
};

} // namespace polhode
