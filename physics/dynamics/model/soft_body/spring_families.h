#pragma once

#include "physics/dynamics/model/soft_body/columns.h"
#include "physics/dynamics/model/soft_body/soft_body_state.h"
#include "physics/scene/soft_body/soft_mesh.h"

namespace polhode {

/// A mesh's springs other than yarns, grouped for SIMD. The springs of a "family" have one rest
/// length, and the i-th joins node i to node i + offset. Where there is no such spring, the
/// stiffness is zero. Springs with too few like them, such as a ring's spokes, are "loose", and are
/// handled one by one.
///
/// Stretch is computed in double precision, and all else in single.
class SpringFamilies {
public:
    /// Each spring's direction and tension.
    struct Lines {
        Columns families; ///< x, y, z and the tension, for each family
        std::vector<Vec3> loose;
    };

    SpringFamilies() = default;
    explicit SpringFamilies(const SoftMesh& mesh);

    void prepare(Lines& lines) const;
    /// Sizes and pads a field of velocities or forces for the functions below.
    void prepare(Columns& field) const { field.reset(3, nodes_, widestOffset_); }

    /// Writes their forces, and their directions.
    void pull(const NodeField& positions, Lines& lines, Columns& forces) const;

    /// Writes the forces of dampers whose coefficients are the springs' stiffnesses.
    void findDamperForces(const Columns& velocities, Lines& lines, Columns& forces) const;

private:
    std::ptrdiff_t nodes_ = 0;
    int widestOffset_ = 0;
    std::vector<int> offsets_;
    std::vector<double> restLengths_;
    Columns stiffness_;
    std::vector<SoftSpring> loose_;
};

/// Of all springs but yarns.
double springEnergy(const SoftMesh& mesh, const NodeField& positions);

/// A bound on the squared angular frequency of any mode, however the springs are turned.
double fastestModeSquared(const SoftMesh& mesh, const NodeValues& inverseMass);

} // namespace polhode
