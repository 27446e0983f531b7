// Every force but those of contacts and joint constraints is a `ForceLaw`. The integrators, the
// energies and the force arrows know laws only through this interface, and the list in `ForceLaws`.
#pragma once

#include "physics/core/spatial.h"
#include "physics/dynamics/model/soft_body/soft_body_state.h"
#include "physics/geometry/contact/transform.h"
#include "physics/scene/frame/force_kind.h"
#include "physics/scene/frame/ledger.h"

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace polhode {

struct BodyModel;
struct BodyState;
struct SoftBodyModel;
struct Model;
struct State;
class ForceLaw;
class LiveValues;

/// Where a body's centre of mass is, how the body is turned, and how it moves.
struct Kinematics {
    Transform place;
    Spatial velocity;
};

/// The bodies' poses and velocities at one stage of an integrator.
class Configuration {
public:
    /// Only for a body that the asking law couples.
    virtual Kinematics of(int body) const = 0;

    /// The model, and the state of every body as the tick began.
    struct TickStart {
        const Model* model = nullptr;
        const State* state = nullptr;
    };
    TickStart tickStart;

    /// What a coupling of many bodies has worked out for them all, and where they were.
    struct Memo {
        const ForceLaw* law = nullptr;
        std::weak_ptr<const ForceLaw> lifetime; ///< a memo lasts from tick to tick
        bool isChecked = false;                 ///< against where the bodies are now
        Eigen::ArrayX3d centers;
        Eigen::ArrayXXd results;
    };

    /// While one of these lives, no body moves, so that a law can share its work between them.
    class [[nodiscard]] Stillness {
    public:
        explicit Stillness(const Configuration& bodies) : bodies_(bodies) {
            bodies.isStill_ = true;
            for (Memo& memo : bodies.memos_) {
                memo.isChecked = false;
            }
        }
        Stillness(const Stillness&) = delete;
        Stillness& operator=(const Stillness&) = delete;
        ~Stillness() { bodies_.isStill_ = false; }

    private:
        const Configuration& bodies_;
    };

    /// The law's memo, which is made if need be. Null unless a `Stillness` is alive.
    Memo* memoOf(const ForceLaw& law) const;

    void beginTick(const Model& whole, const State& from);

protected:
    ~Configuration() = default;

private:
    mutable std::vector<Memo> memos_;
    mutable bool isStill_ = false;
};

/// The ground under an arcade top's tip. The normal is zero while the tip touches nothing.
struct Footing {
    Vec3 normal = Vec3::Zero();
    double friction = 0;
};

/// The body for which a force law is evaluated.
struct Subject {
    int index;
    const BodyModel& model;
    const BodyState& state; ///< as the tick began; its motion is in `now`
    Kinematics now;
    double time;
    const Configuration& others;
    Footing footing{};
    double lead = 0; ///< how much later `time` is than the motion in `now` (s)
};

struct Load {
    Spatial wrench;             ///< the torque is about the centre of mass
    Vec3 arm = Vec3::Zero();    ///< from there to where the force acts
    Vec3 medium = Vec3::Zero(); ///< the velocity of the medium that exerts it, such as the wind

    double power = 0; ///< that it puts in beside the work of its wrench (W)

    static Load at(const Vec3& arm, const Vec3& force, const Vec3& couple = Vec3::Zero()) {
        return {{force, arm.cross(force) + couple}, arm};
    }
};

/// A law's force on each node of a soft body, which is held for one tick.
struct NodeLoad {
    Configuration::TickStart run; ///< set by the caller
    SingleField forces;
    Vec3 medium = Vec3::Zero();
    // These are the law's to use.
    std::vector<std::array<Eigen::Vector4f, 3>> scratch;
    NodeField startPositions;
};

class ForceLaw : public std::enable_shared_from_this<ForceLaw> {
public:
    ForceLaw(Account ledgerAccount, std::optional<ForceKind> arrowKind)
        : account(ledgerAccount), arrow(arrowKind) {}
    virtual ~ForceLaw() = default;

    const Account account;
    const std::optional<ForceKind> arrow; ///< none for weight, which every diagram shows

    /// A law that lists its bodies is a "coupling", and they share an island. A law that lists none
    /// is a "field", and acts on each body separately.
    virtual std::span<const int> bodies() const { return {}; }
    /// Whether a field acts on this body during the tick.
    virtual bool actsOn(const BodyModel& /*model*/, const BodyState& /*state*/) const {
        return true;
    }

    /// Those that a field follows, if any. They read bodies as the tick began.
    virtual const LiveValues* formulas() const { return nullptr; }

    virtual Load loadOn(const Subject& body) const = 0;
    /// The potential energy (J): of this body for a field, and of all its bodies for a coupling.
    /// A coupling whose work is booked may have one too, if a formula pumps it: see
    /// `State::pumped`.
    virtual double potential(const Subject& /*body*/) const { return 0; }
    /// The angular frequency or the rate of decay (1/s) of the quickest change in its load.
    virtual double fastestRate(const Subject& /*body*/) const { return 0; }
    /// Whether its load changes as the body turns, so that a step must follow the turning.
    virtual bool dependsOnTurning(const BodyModel& /*model*/) const { return false; }
    /// The first moment after the subject's time at which its load jumps. It need look only a tick
    /// ahead.
    virtual double nextSwitch(const Subject& /*body*/) const { return infinity; }
    /// Whether its load on bodies at rest stays as it is from `time` on, so that they may sleep.
    virtual bool isSteady(double /*time*/) const { return true; }
    /// Set if it only gives every mass this acceleration. Integrators take that in closed form.
    virtual std::optional<Vec3> uniformAcceleration() const { return std::nullopt; }

    /// Returns whether it acts on this soft body. The load will be held from `time`, for
    /// `duration`.
    virtual bool loadNodes(const SoftBodyModel& /*model*/, const SoftBodyState& /*state*/,
                           double /*time*/, double /*duration*/, NodeLoad& /*load*/) const {
        return false;
    }
    /// What a law with a potential has added to the energy over the tick for which `load` was held.
    /// It is 0 wherever the force is the potential's gradient.
    virtual double driveOfNodes(const SoftBodyModel& /*model*/, const SoftBodyState& /*state*/,
                                const NodeLoad& /*load*/) const {
        return 0;
    }
    virtual double potentialOfNodes(const SoftBodyModel& /*model*/,
                                    const SoftBodyState& /*state*/) const {
        return 0;
    }
};

} // namespace polhode
