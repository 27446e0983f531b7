#pragma once

#include "physics/dynamics/model/soft_body/columns.h"
#include "physics/dynamics/model/soft_body/soft_body_state.h"
#include "physics/scene/soft_body/soft_mesh.h"

namespace polhode {

/// A cloth's resistance to bending, as a thin plate with no Poisson's ratio. With x(u, v) its
/// shape,
///     U = B / 2 integral of |x_uu|^2 + 2 |x_uv|^2 + |x_vv|^2
/// Each derivative is a finite difference d of the nodes, and acts as a spring with no rest length.
/// Its damper resists only the change in |d|, so that turning is free.
class Bending {
public:
    Bending() = default;
    Bending(const Cloth& cloth, const SoftMesh& mesh, const NodeValues& inverseMass);

    bool empty() const { return stencils_.empty(); }
    /// `lines` will hold the direction of each difference, and the size of its force.
    void prepare(Columns& lines) const;
    /// Adds their forces, and writes their directions.
    void addForces(const NodeField& positions, Columns& lines, Columns& forces) const;
    /// Adds the forces of dampers whose coefficients are the stiffnesses.
    void addDamperForces(const Columns& velocities, Columns& lines, Columns& forces) const;
    double energy(const NodeField& positions) const;

    /// A bound on what it adds to a squared angular frequency.
    double fastestSquared() const { return fastestSquared_; }

private:
    /// The differences of one kind. The i-th is x[i] - x[i + a] - x[i + b] + x[i + a + b].
    struct Stencil {
        int a;
        int b;
        Eigen::VectorXf stiffness; ///< N/m; zero where there is no such difference
    };

    std::vector<Stencil> stencils_;
    std::ptrdiff_t nodes_ = 0;
    double fastestSquared_ = 0;
};

} // namespace polhode
