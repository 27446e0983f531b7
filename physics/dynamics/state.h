#pragma once

#include "physics/dynamics/joints/joint_model.h"
#include "physics/dynamics/ledger.h"
#include "physics/dynamics/spatial.h"
#include "physics/geometry/contact/manifold.h"
#include "physics/scene/body.h"

#include <array>
#include <cstdint>
#include <vector>

namespace polhode {

/// In the world frame. `momentum` is the angular momentum about the centre of mass: for a dynamic
/// body it is the state, and `angular` follows from it.
struct Velocity {
    Vec3 linear = Vec3::Zero();
    Vec3 angular = Vec3::Zero();
    Vec3 momentum = Vec3::Zero();

    Vec3 at(const Vec3& arm) const { return linear + angular.cross(arm); }
};

/// Sizes of normal and friction forces or impulses, summed over the things that a body touches.
struct ContactLoad {
    double normal = 0;
    double friction = 0;
};

struct BodyState {
    Motion motion = Motion::Static;
    Vec3 center = Vec3::Zero(); ///< of mass
    Quat orientation = Quat::Identity();
    Velocity velocity;

    // Only observed: the motion never depends on these.
    Vec3 acceleration = Vec3::Zero();
    ContactLoad impulse; ///< since the start
    ContactLoad force;   ///< over the last tick
    double slip = 0;
};

/// Two pieces, by the indices of their bodies and their own. The first body is dynamic.
struct PairKey {
    int bodyA = 0;
    int bodyB = 0;
    int pieceA = 0;
    int pieceB = 0;
    auto operator<=>(const PairKey&) const = default;
};

struct PointMemory {
    Feature feature = 0;
    std::array<double, 2> force{}; ///< of each half kick
    double curving = 0;            ///< the gap's bias, for each second of step
};

/// What a contact carries from one step to the next.
struct ContactMemory {
    PairKey key;
    int count = 0;
    std::array<PointMemory, Manifold::capacity> points;
    std::array<Spatial, 2> friction;    ///< of each half kick
    Spatial slipChange;                 ///< the friction rows' bias, for each second of step
    Vec3 pressureOffset = Vec3::Zero(); ///< from the centroid of the touching points
    Vec3 axis = Vec3::Zero();           ///< the manifold's
    double turnRate = 0;                ///< of the normal (rad/s)
    bool startedInside = false;
};

/// Everything that the future of a run depends on, beside its model.
struct State {
    std::int64_t tick = 0;
    std::vector<BodyState> bodies;
    std::vector<JointState> joints;
    std::vector<ContactMemory> contacts; ///< sorted by key
    Ledger ledger;
    double startingEnergy = 0;

    int touchingPairs = 0;
    double penetration = 0;
};

} // namespace polhode
