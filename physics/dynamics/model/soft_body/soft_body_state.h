#pragma once

#include "physics/core/id.h"
#include "physics/core/math.h"
#include "physics/core/spatial.h"

#include <array>
#include <cstdint>
#include <memory>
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

/// The warm start of a soft body's contact: its force at the end of the last tick.
struct NodeWarmStart {
    std::uint64_t key = 0;
    Vec3 force = Vec3::Zero();
};

/// A node and a face, or two edges, of one soft body or two. A face whose last two corners are the
/// same is an edge that no triangle has.
struct NearPair {
    bool ofEdges = false;
    std::array<int, 4> nodes{}; ///< numbered through all of `NearPairs::bodies`
    float thickness = 0;        ///< the distance at which they touch (m)

    auto operator<=>(const NearPair&) const = default;
};

/// A Verlet list: all the pairs that can touch while every node stays within its body's `skin` of
/// its forecast. A node is forecast to keep its velocity until the horizon, and then to stay.
struct NearPairs {
    struct Forecast {
        Id body;
        Vec3 origin;
        SingleField positions; ///< from that
        SingleField velocities;
    };

    std::vector<Forecast> bodies;
    double horizon = 0;          ///< s
    std::vector<NearPair> pairs; ///< sorted
    std::vector<int> nodes;      ///< all that are in any
};

/// What the contacts among soft surfaces keep from tick to tick.
struct MutualMemory {
    std::shared_ptr<const NearPairs> near; ///< may be null
    double age = 0;                        ///< of that list (s)
    std::vector<NodeWarmStart> forces;     ///< whose keys are places in it
};

/// A soft body in motion.
struct SoftBodyState {
    NodeField positions;
    NodeField velocities; ///< as they were `lag` ago, in the middle of the last step
    double lag = 0;
    std::array<NodeValues, 2> tensions; ///< of an inextensible cloth's weft and warp
    /// The longest step (s) for as long as rigid bodies pull on its yarns.
    double yarnStep = infinity;
    std::optional<NodeHand> hand;
    MutualMemory mutual; ///< of its island, if it is the first in that

    // Readings, of the last tick.
    Vec3 pinForce = Vec3::Zero();
    int touchingPairs = 0;
    double penetration = 0;
};

/// The load of soft bodies on a rigid one, held constant for a tick. Torques are about its centre
/// of mass.
struct SoftContactLoad {
    Spatial normal;
    Spatial friction;
    Vec3 point = Vec3::Zero(); ///< the centre of pressure
    Spatial joints;
};

} // namespace polhode
