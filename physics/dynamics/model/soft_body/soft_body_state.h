#pragma once

#include "physics/core/math.h"
#include "physics/core/spatial.h"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace polhode {

/// A vector for each node or spring. Each component is contiguous, for SIMD.
using NodeField = Eigen::Matrix<double, Eigen::Dynamic, 3>;
/// The same in single precision, which is twice as fast.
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

/// The warm start of a soft body's contact: its force at the end of the last tick.
struct NodeWarmStart {
    std::uint64_t key = 0;
    Vec3 force = Vec3::Zero();
};

/// The load of soft bodies on a rigid one, held constant for a tick. Torques are about its centre
/// of mass.
struct SoftContactLoad {
    Spatial normal;
    Spatial friction;
    Vec3 point = Vec3::Zero(); ///< the centre of pressure
    /// In leapfrog the nodes' velocities lag the tick by half a step. This is the normal impulse
    /// over that lag, which the rigid body receives before the nodes do.
    Spatial advanced;
    /// The work of that impulse on the nodes (J), which stays in the ledger until they receive it.
    double advancedWork = 0;
};

} // namespace polhode
