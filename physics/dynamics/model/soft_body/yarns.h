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

#include <span>

namespace polhode {

/// Where a cloth is sheared until its weft and warp run alike, each undoes most of the other's
/// correction, and tensions that lag so would pump energy in. So they are swept in turn until no
/// speed changes by more than this (m/s).
inline constexpr double yarnTolerance = 3e-3;

/// All the yarns that run one way. The i-th joins node i to node i + offset.
struct YarnFamily {
    YarnFamily() = default;
    /// The weft runs along the rows, and the warp across them.
    YarnFamily(const SoftMesh& mesh, bool isWeft, int rowLength, const NodeValues& inverseMass);

    int offset = 0;
    double restLength = 0;
    double crossingTime = infinity; ///< of a wave along one yarn (s)
    NodeValues present;             ///< 1 or 0
    NodeValues compliance;          ///< 1 / K
    Columns constants; ///< inverse masses, `present` and `compliance`, in single precision
    bool empty = true;

    double energy(const NodeValues& tensions) const;
    /// The squared angular frequency of the quickest sideways swing that these tensions give.
    double swingSquared(const NodeValues& tensions, const NodeValues& inverseMass) const;
};

/// Solves a cloth's weft and warp in each kick of a tick. The sweeps work on a copy of the
/// velocities in single precision, and only the sum of their impulses goes to the nodes. Its
/// storage is reused.
class YarnSolver {
public:
    /// There are two families, or none.
    void attach(std::span<const YarnFamily> families, SoftBodyState& state);
    /// Warm starts with the last step's tensions. A `step` of 0 constrains only the velocities.
    void begin(double kick, double step);
    /// Sweeps until they agree. Returns the largest impulse of a sweep, over the mass of a node
    /// (m/s).
    double solve();
    /// The work of this kick's tensions, at the mean of these velocities and the present ones.
    double work(const NodeField& earlier);

private:
    double sweep(std::size_t family);
    void pushNodes();

    std::span<const YarnFamily> families_;
    SoftBodyState* state_ = nullptr;
    double kick_ = 0;
    double step_ = 0;
    double span_ = 0; ///< the time over which a stretch is corrected (s)

    std::array<Columns, 2> columns_;
    Columns velocities_; ///< relative to the first node's
    Columns turned_;     ///< the weft's system, transposed so that its lines lie side by side
};

} // namespace polhode
