#pragma once

#include "physics/dynamics/soft_body/dampers.h"

#include <span>
#include <vector>

namespace polhode {

/// The part of a kick that a soft body's own springs, bending, cells and dampers give, with its
/// steady loads. Its storage is reused.
///
/// A large mesh is cut into one range of nodes for each thread. Each works out for itself what it
/// needs of its neighbours' nodes, so the threads meet once in a kick, and every node gets the same
/// arithmetic however many there are.
class SpringKick {
public:
    struct Input {
        const NodeField& positions;
        const NodeField& velocities;
        const SingleField& loads;
        Vec3 fall;                     ///< the acceleration of the uniform fields
        std::span<const int> squeezed; ///< cells
        double duration;
    };

    /// At the start of each tick.
    void begin(const SoftBodyModel& model);
    void apply(const Input& input, NodeField& kicked);
    bool isShared() const { return parts_.size() > 1; }
    /// The dampers' share of the change.
    const Columns& damping() const { return isShared() ? damping_ : parts_[0].dampers.change(); }

private:
    struct Part {
        NodeRange range;
        bool isPrepared = false;
        Columns forces;
        Dampers::Lines lines;
        Dampers dampers;
    };

    void kick(Part& part, const Input& input, NodeField& kicked);

    const SoftBodyModel* model_ = nullptr;
    std::vector<Part> parts_;
    Columns damping_;
};

} // namespace polhode
