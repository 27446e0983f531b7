#pragma once

#include "physics/core/spatial.h"
#include "physics/dynamics/model/hand.h"
#include "physics/dynamics/model/soft_body/soft_body_state.h"
#include "physics/geometry/contact/manifold.h"
#include "physics/joints/joint_model.h"
#include "physics/scene/body/body.h"
#include "physics/scene/frame/hits.h"
#include "physics/scene/frame/ledger.h"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace polhode {

/// A tick is the fixed time step of a run (s). Each exact island divides it into steps of its own.
///
/// All integrators but the Runge-Kutta ones alternate a "kick", which updates velocities, with a
/// "drift", which updates positions.
inline constexpr double tickLength = 1e-3;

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

/// The integrator that advanced a body in its last tick.
enum class Integrator : std::uint8_t {
    Rattle,
    LoneTop,
    JointTree,
    Statics,  ///< none was needed, as its forces were in balance
    Yielding, ///< RATTLE with contacts that give way, where rigid ones have no solution
    Approximate,
};

/// How a dynamic body is stepped. The bodies of one island agree about `approximate` and
/// `sleepGroup`.
struct Activity {
    bool approximate = false; ///< it takes the approximate step when awake
    Integrator integrator = Integrator::Rattle;
    unsigned yieldedTicks = 0;     ///< in a row, that `Integrator::Yielding` has taken
    int sleepGroup = 0;            ///< shared by bodies that wake together; 0 when awake
    int calmReviews = 0;           ///< consecutive sleep reviews that found it at rest
    std::int64_t sleptAt = 0;      ///< a tick
    double peakSpeed = 0;          ///< of any of its points, since the last review
    double lastPeakSpeed = 0;      ///< between the two reviews before
    double recentRmsSpeed = 0;     ///< of its crowd, as a decaying peak (m/s)
    double lastImpact = -infinity; ///< when its island last had one (s)
    double smoothStep = 0; ///< the next step of a Runge-Kutta integrator (s), or 0 after any other
    /// How much farther (m) an exact body may move before it could reach an approximate one.
    double freeTravel = 0;
};

struct BodyState {
    Motion motion = Motion::Static;
    Vec3 center = Vec3::Zero(); ///< of mass
    Quat orientation = Quat::Identity();
    Velocity velocity;
    Activity activity;
    bool isSteered = false;           ///< it is kinematic, and formulas give its velocity
    std::shared_ptr<const Hand> hand; ///< null unless the user holds or pushes it
    std::shared_ptr<const SoftContactLoad> softContactLoad; ///< null unless a soft body acts on it

    // Measured outputs. For a body that is not dynamic, `State::reactions` holds the force and the
    // slip.
    Vec3 acceleration = Vec3::Zero();
    ContactLoad impulse; ///< since the start
    ContactLoad force;   ///< over the last tick or stride
    double slip = 0;
    int touchingPairs = 0;  ///< counts the pairs in which it is body A
    double penetration = 0; ///< the deepest among those pairs (m)

    bool isAsleep() const { return activity.sleepGroup != 0; }
    bool isAwake() const { return motion == Motion::Dynamic && !isAsleep(); }
    bool isApproximate() const { return isAwake() && activity.approximate; }
    bool isExact() const { return isAwake() && !activity.approximate; }
};

/// The load on a body that is not dynamic, from one that is.
struct Reaction {
    int body = 0;
    int from = 0;
    ContactLoad force;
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

/// The warm start of one contact point.
struct PointMemory {
    Feature feature = 0;
    Eigen::Vector3f arm = Eigen::Vector3f::Zero(); ///< from the first body's centre of mass
    std::array<double, 2> force{};                 ///< of each half kick
    double curving = 0; ///< the bias for the gap's curvature in time, over the step (m/s^2)
};

class PersistentManifold;

/// The contact cache of the exact step: the warm start, and all else that a contact keeps from one
/// step to the next.
struct ContactMemory {
    PairKey key;
    int count = 0;
    std::array<PointMemory, Manifold::capacity> points;
    std::array<Spatial, 2> friction;    ///< of each half kick
    Spatial slipChange;                 ///< the friction rows' bias, divided by the step
    Vec3 pressureOffset = Vec3::Zero(); ///< from the centroid of the touching points
    std::optional<Vec3>
        frictionArm;          ///< from the first body's centre of mass to where friction acts
    Vec3 axis = Vec3::Zero(); ///< the manifold's
    Vec3 normalForce = Vec3::Zero();      ///< on the first body; only observed
    Vec3 centerOfPressure = Vec3::Zero(); ///< likewise, from its centre of mass
    double turnRate = 0;                  ///< of the normal (rad/s)

    /// For a contact at rest, how far (m) its bodies may move before the narrow phase must run
    /// again. Otherwise 0.
    double reuseDistance = 0;
    std::shared_ptr<const PersistentManifold> persistentManifold; ///< may be null
    bool solved = false; ///< it was in the last kick, and its speed has that solve's error
    bool startedInside = false;
};

/// The warm start of a contact in the approximate step. Single precision is enough for a starting
/// value.
struct WarmStart {
    PairKey key;
    std::array<Feature, Manifold::capacity> features{};
    std::array<float, Manifold::capacity> forces{};
    Eigen::Vector3f friction = Eigen::Vector3f::Zero();
    Eigen::Vector3f torque = Eigen::Vector3f::Zero(); ///< of drilling and rolling
    Eigen::Vector3f axis = Eigen::Vector3f::Zero();   ///< the manifold's hint
    std::uint8_t count = 0;
    bool startedInside = false;

    void add(Feature feature, double force) {
        if (force > 0) {
            features[count] = feature;
            forces[count++] = static_cast<float>(force);
        }
    }

    double forceAt(Feature feature) const {
        for (std::size_t i = 0; i < count; ++i) {
            if (features[i] == feature) {
                return forces[i];
            }
        }
        return 0;
    }
};

using SharedContacts = std::shared_ptr<const std::vector<ContactMemory>>;
using SharedWarmStarts = std::shared_ptr<const std::vector<WarmStart>>;

struct ManifoldCache;
struct BodySets;
struct Stride;

/// Everything that the future of a run depends on, beside its model. Copies share the data behind
/// its pointers, which is immutable.
struct State {
    std::int64_t tick = 0;
    std::vector<BodyState> bodies; ///< approximate ones are at the current stride's start
    std::vector<JointState> joints;
    std::vector<SoftBodyState> softBodies;
    std::vector<JointState> softJoints;
    std::vector<NodeWarmStart> nodeWarmStarts; ///< sorted by key
    std::vector<Reaction> reactions;
    Ledger ledger;     ///< the raw sums, in which a loss may dip
    Ledger lastLedger; ///< as shown at the end of the last tick
    double startingEnergy = 0;
    /// The energy in springs whose rest length follows a formula. Their work and the change of this
    /// are both booked as a drive, which together are the work of changing that length.
    double pumped = 0;
    HitCount hits;

    // The contact caches, by whether the pair's first body is exact or approximate, and awake or
    // asleep. Each is sorted by key.
    std::vector<ContactMemory> contacts;
    SharedContacts sleepingContacts = std::make_shared<const std::vector<ContactMemory>>();
    SharedWarmStarts warmStarts = std::make_shared<const std::vector<WarmStart>>();
    SharedWarmStarts sleepingWarmStarts = warmStarts;

    std::shared_ptr<const BodySets> sets;
    std::shared_ptr<const Stride> stride;           ///< null between strides
    std::shared_ptr<const ManifoldCache> manifolds; ///< of a crowded stride; may be null
    std::vector<Bounds> berths;                     ///< of the stride under way: see berths.h
    int lastStrideTicks = 1;
    int lastSleepGroup = 0;
    bool maySleep = true;

    double time() const { return static_cast<double>(tick) * tickLength; }
    Ledger shownLedger() const { return ledger.withLossesOfAtLeast(lastLedger); }
};

} // namespace polhode
