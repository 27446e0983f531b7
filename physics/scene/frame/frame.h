#pragma once

#include "physics/scene/frame/force_kind.h"
#include "physics/scene/frame/gate_sample.h"
#include "physics/scene/frame/hits.h"
#include "physics/scene/frame/ledger.h"
#include "physics/scene/frame/soft_sample.h"
#include "physics/scene/frame/standing.h"
#include "physics/scene/scene.h"

#include <map>
#include <memory>
#include <vector>

namespace polhode {

/// A body or a top at one instant. Vectors are in the world frame.
struct BodySample {
    Id id = Id::World;
    Motion motion = Motion::Static;
    Pose pose;
    Vec3 centerOfMass = Vec3::Zero();
    Vec3 velocity = Vec3::Zero();
    Vec3 acceleration = Vec3::Zero();
    Vec3 angularVelocity = Vec3::Zero();
    Vec3 angularMomentum = Vec3::Zero();
    double mass = 0;
    double normalForce = 0;   ///< mean since the last sample
    double frictionForce = 0; ///< likewise
    double slip = 0;
    double potential = 0;                 ///< its energy in the fields
    std::optional<double> slowPrecession; ///< only of a top that leans
    bool operator==(const BodySample&) const = default;

    MotionState state() const { return {motion, pose, velocity, angularVelocity}; }
};

/// A joint at one instant. Points and directions are in the world frame.
struct JointSample {
    Id id = Id::World;
    Vec3 anchorA = Vec3::Zero();
    Vec3 anchorB = Vec3::Zero();
    Vec3 axis = Vec3::UnitZ();
    double force = 0;
    /// The length of a rod, rope, pulley or spring; a hinge's angle; a slider's travel.
    double coordinate = 0;
    double restLength = 0; ///< a rope is slack when it is shorter than this
    bool isBroken = false;
    bool operator==(const JointSample&) const = default;
};

/// One arrow of a free-body diagram. Weight is left out, since it follows from the mass.
struct ForceSample {
    Id on = Id::World;
    ForceKind kind = ForceKind::Normal;
    Vec3 point = Vec3::Zero();
    Vec3 force = Vec3::Zero();
    bool operator==(const ForceSample&) const = default;
};

struct WorldSample {
    double kinetic = 0;
    double potential = 0;
    double elastic = 0;
    double startingEnergy = 0;
    Ledger ledger;
    Vec3 freeFall = Vec3::Zero(); ///< what the uniform fields give every mass
    Vec3 momentum = Vec3::Zero();
    Vec3 angularMomentum = Vec3::Zero();
    int contacts = 0;
    double penetration = 0;
    int approximateBodies = 0; ///< how many take the approximate step, or gave way in a jam
    int sleepingBodies = 0;
    HitCount hits;

    double total() const { return kinetic + potential + elastic; }
    double residual() const { return total() + ledger.lost() - ledger.work() - startingEnergy; }
    bool operator==(const WorldSample&) const = default;
};

/// The channels of a sample that was read from a file.
struct StoredReadings {
    std::shared_ptr<const std::map<Channel, std::size_t>> places; ///< null in any other sample
    std::vector<double> values;
};

/// Everything that can be seen or charted at one instant of a run.
struct Frame {
    double time = 0;
    std::shared_ptr<const Scene> scene; ///< as edited up to this instant
    std::vector<BodySample> bodies;     ///< in the order of `rigidThingsOf`
    WorldSample world;
    std::vector<JointSample> joints; ///< in the scene's order
    std::vector<ForceSample> forces; ///< on dynamic bodies; empty in a crowded scene
    Standing standing;
    std::vector<SoftSample> softBodies; ///< in the scene's order
    StoredReadings stored;
    std::vector<GateSample> gates; ///< in the scene's order
    bool isStop = false;           ///< `world.stop_when` turned true at this instant
};

} // namespace polhode
