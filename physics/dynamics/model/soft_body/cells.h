#pragma once

#include "physics/dynamics/model/soft_body/columns.h"
#include "physics/dynamics/model/soft_body/soft_body_state.h"
#include "physics/scene/soft_body/soft_mesh.h"

#include <span>

namespace polhode {

/// Keeps a mesh from inverting, which springs alone do not resist. Each corner of a block's cells,
/// each corner of a planar sheet's and each sector of a ring resists compression below half its
/// size. With J its volume or area over that at rest, its energy is
///     U = stiffness min(0, J - 1/2)^2 / 2
class Cells {
public:
    Cells() = default;
    /// `normal` is that of the plane that it stays in, or zero.
    Cells(const SoftBody& body, const SoftMesh& mesh, const Vec3& normal,
          const NodeValues& inverseMass);

    bool empty() const { return corners_.empty(); }
    /// Lists the corners that may resist before any node has moved by `safeTravel`.
    void findSqueezed(const NodeField& positions, std::vector<int>& squeezed) const;
    void addForces(std::span<const int> squeezed, const NodeField& positions,
                   Columns& forces) const;
    double energy(const NodeField& positions) const;

    double safeTravel() const { return safeTravel_; }

    /// A bound on what they add to a squared angular frequency, while they resist.
    double fastestSquared() const { return fastestSquared_; }

private:
    /// A node and its neighbours along three axes. In a plane, the third is itself.
    struct Corner {
        std::array<int, 4> nodes;
        double inverseRest; ///< of the triple product of its sides
    };

    Mat3 sidesOf(const Corner& corner, const NodeField& positions) const;
    double shareOf(const Corner& corner, const NodeField& positions) const;
    /// The gradient of J with respect to each node's position.
    std::array<Vec3, 4> gradientsOf(const Corner& corner, const NodeField& positions) const;
    void addLattice(const Lattice& lattice);
    void measure(const NodeField& rest, const NodeValues& inverseMass);

    std::vector<Corner> corners_;
    Vec3 normal_ = Vec3::Zero();
    double stiffness_ = 0; ///< J
    double fastestSquared_ = 0;
    double safeTravel_ = infinity; ///< m
};

} // namespace polhode
