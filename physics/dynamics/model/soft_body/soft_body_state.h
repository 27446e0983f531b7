#pragma once

#include "physics/core/math.h"
#include "physics/core/spatial.h"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace polhode {

/// A vector for each node or spring. Each component is a run of its own, for vector instructions.
using NodeField = Eigen::Matrix<double, Eigen::Dynamic, 3>;
/// For what needs no more than seven digits, at twice the speed.
using SingleField = Eigen::Matrix<float, Eigen::Dynamic, 3>;
using NodeValues = Eigen::VectorXd;

/// What the user's hand does to one node.
struct NodeHand {
    int node = 0;
    std::optional<Vec3> target; ///< with none, it only pushes
    Vec3 force = Vec3::Zero();
};

/// A soft body in motion.
struct SoftBodyState {
    NodeField positions;
    NodeField velocities; ///< as they were `lag` ago, in the middle of the last step
    double lag = 0;
    std::array<NodeValues, 2> tensions; ///< of an inextensible cloth's weft and warp
    std::optional<NodeHand> hand;

    // Readings, of the last tick.
    Vec3 pinForce = Vec3::Zero();
    int touchingPairs = 0;
    double penetration = 0;
};

/// The force in a contact of nodes at the end of a tick: a first guess for the next.
struct NodeWarmStart {
    std::uint64_t key = 0;
    Vec3 force = Vec3::Zero();
};

/// What soft bodies do to a rigid one throughout a tick. Torques are about its centre of mass.
struct SoftContactLoad {
    Spatial normal;
    Spatial friction;
    Vec3 point = Vec3::Zero(); ///< the centre of pressure
    /// The nodes' velocities lag the tick by half their step. This is the normal impulse of that
    /// time, which the rigid body has been given ahead of them.
    Spatial advanced;
    double advancedWork =
        0; ///< on the nodes, which is booked until they take that impulse themselves
};

} // namespace polhode
