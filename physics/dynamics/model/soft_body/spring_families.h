#pragma once

#include "physics/dynamics/model/soft_body/columns.h"
#include "physics/dynamics/model/soft_body/soft_body_state.h"
#include "physics/scene/soft_body/soft_mesh.h"

#include <algorithm>
#include <span>

namespace polhode {

/// Consecutive nodes. `from` is a multiple of `packSize`.
struct NodeRange {
    std::ptrdiff_t from = 0;
    std::ptrdiff_t until = 0;
};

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
        /// For each family, x, y and z times the root of the stiffness, and the tension over that.
        Columns families;
        std::vector<Vec3> loose;
    };

    SpringFamilies() = default;
    explicit SpringFamilies(const SoftMesh& mesh);

    void prepare(Lines& lines) const;
    /// Sizes and pads a field of velocities or forces for the functions below.
    void prepare(Columns& field) const { field.reset(3, nodes_, widestOffset_); }

    /// The range, with the nodes that this many springs of a family lead to from it.
    NodeRange widened(NodeRange range, int springs) const;
    /// Writes their forces on the nodes of `range`, and the directions of those that start in
    /// `around`. Loose springs act on all nodes.
    void pull(const NodeField& positions, NodeRange range, NodeRange around, Lines& lines,
              Columns& forces) const;

    // The coefficients of these dampers are the springs' stiffnesses.
    bool hasLoose() const { return !loose_.empty(); }
    void addLooseDamperForces(const Columns& velocities, const Lines& lines, Columns& forces) const;

    /// A part of a kernel. Calls `use(node, force)` for each pack of a range, with the sum of
    /// `others`, which may be null, and the forces of the families' dampers.
    template <class Use>
    POLHODE_INLINE void useDamperForces(NodeRange range, const Columns& velocities,
                                        const Columns* others, Lines& lines, const Use& use) const {
        // The loops over an elastic cloth's four families, and an inextensible one's two, unroll.
        const std::vector<int>& all = offsets_;
        if (all.size() == 4) {
            sweepDampers(std::array{all[0], all[1], all[2], all[3]}, range, velocities, others,
                         lines, use);
        } else if (all.size() == 2) {
            sweepDampers(std::array{all[0], all[1]}, range, velocities, others, lines, use);
        } else {
            sweepDampers(std::span(all), range, velocities, others, lines, use);
        }
    }

private:
    /// The lines of this many nodes stay in the nearest cache from one pass over them to the next.
    static constexpr std::ptrdiff_t nodesInBlock = 128;

    template <class Offsets, class Use>
    POLHODE_INLINE void sweepDampers(const Offsets offsets, NodeRange range,
                                     const Columns& velocities, const Columns* others, Lines& lines,
                                     const Use& use) const {
        const std::ptrdiff_t stride = velocities.stride();
        const float* v = velocities[0];
        const float* given = others != nullptr ? (*others)[0] : nullptr;
        float* first = lines.families[0];
        std::array<PackVec, nodesInBlock / packSize> ahead;
        for (std::ptrdiff_t from = widened(range, 1).from; from < range.until;
             from += nodesInBlock) {
            const std::ptrdiff_t until = std::min(from + nodesInBlock, range.until);
            for (std::ptrdiff_t i = from, k = 0; i < until; i += packSize, ++k) {
                const PackVec own = loadPackVec(v + i, stride);
                PackVec force = given != nullptr ? loadPackVec(given + i, stride) : PackVec();
                float* line = first + i;
                for (const int offset : offsets) {
                    const PackVec along = loadPackVec(line, stride);
                    const Pack thrust = dot(along, own - loadPackVec(v + i + offset, stride));
                    storePack(line + 3 * stride, thrust);
                    force = force - thrust * along;
                    line += 4 * stride;
                }
                ahead[k] = force;
            }
            for (std::ptrdiff_t i = std::max(from, range.from); i < until; i += packSize) {
                PackVec force = ahead[(i - from) / packSize];
                const float* line = first + i;
                for (const int offset : offsets) {
                    const float* behind = line - offset;
                    force = force + loadPack(behind + 3 * stride) * loadPackVec(behind, stride);
                    line += 4 * stride;
                }
                use(i, force);
            }
        }
    }

    std::ptrdiff_t nodes_ = 0;
    int widestOffset_ = 0;
    std::vector<int> offsets_;
    std::vector<double> restLengths_;
    Columns stiffnessRoots_;
    std::vector<SoftSpring> loose_;
};

/// The elastic energy of all springs but yarns (J).
double springEnergy(const SoftMesh& mesh, const NodeField& positions);

/// A bound on the squared angular frequency of any mode, however the springs are turned.
double fastestModeSquared(const SoftMesh& mesh, const NodeValues& inverseMass);

} // namespace polhode
