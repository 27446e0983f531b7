#pragma once

#include "physics/core/id.h"
#include "physics/core/math.h"

#include <memory>
#include <vector>

namespace polhode {

struct SoftMesh;

/// A soft body at one instant. Vectors are in the world frame.
struct SoftSample {
    Id id = Id::World;
    Vec3 centerOfMass = Vec3::Zero();
    Vec3 velocity = Vec3::Zero();
    Vec3 extent = Vec3::Zero();
    Vec3 pinForce = Vec3::Zero(); ///< on the pins, over the last tick
    double kinetic = 0;
    double potential = 0;
    double elastic = 0;

    std::shared_ptr<const SoftMesh> mesh;        ///< the same one until the scene is edited
    std::vector<Eigen::Vector3f> offsets;        ///< of the nodes, from the centre of mass
    std::vector<Eigen::Vector3f> nodeVelocities; ///< empty in a recorded sample

    Vec3 node(int index) const { return centerOfMass + offsets[index].cast<double>(); }
    bool operator==(const SoftSample&) const = default;
};

} // namespace polhode
