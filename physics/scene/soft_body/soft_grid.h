#pragma once

// Springs that make a grid of cells behave as an isotropic solid of modulus E, with Poisson's ratio
// 1/3 for a sheet and 1/4 for a block. For a cell of volume V and sides a, b, c in d dimensions,
// with N = 2^(d - 1), shear modulus G and stiffness C along an axis when the others are held,
//     an edge has V (C - G sum (a / other)^2) / (N a^2)
//     a face's diagonal has G V (a^2 + b^2) / (N a^2 b^2)
// Long cells would need edges of negative stiffness, so there G is lowered and E is kept.

#include "physics/scene/soft_body/soft_mesh.h"

namespace polhode {

/// The nodes of a cloth or a lattice.
class SoftGrid {
public:
    explicit SoftGrid(const SoftForm& form);

    std::vector<Vec3> nodes() const;

    /// Adds the masses, springs and surface to `mesh`. The springs are unsorted, and have no rest
    /// lengths yet.
    void fill(const SoftBody& body, SoftMesh& mesh) const;

private:
    using Place = Eigen::Vector3i;

    int indexOf(const Place& place) const;
    /// How many cells lie on either side of a node along one axis.
    int cellsBeside(const Place& place, int axis) const;
    double cellVolume() const { return spacing_.prod(); }
    /// The sum of (a / other)^2 for the side along this axis.
    double slenderness(int axis) const;
    std::vector<Place> places() const;

    void addSprings(const SoftBody& body, SoftMesh& mesh) const;
    void addFace(int first, int second, int level, SoftMesh& mesh) const;
    void addSurface(SoftMesh& mesh) const;

    Place counts_;
    Vec3 size_;
    Vec3 spacing_;          ///< the whole size, along an axis with one node
    std::vector<int> axes_; ///< those with more than one
};

} // namespace polhode
