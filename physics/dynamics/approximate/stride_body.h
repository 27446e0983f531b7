#pragma once

#include "physics/dynamics/approximate/body_lanes.h"
#include "physics/dynamics/model/loads.h"
#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

#include <memory>

namespace polhode {

/// The time (s) that a stride's kicks and drifts have covered so far. Free fall follows from this
/// in closed form.
struct StrideClock {
    double kicked = 0;
    double drifted = 0;
    double fallen = 0; ///< the integral of `kicked` over the drifts (s^2)

    void drift(double step) {
        drifted += step;
        fallen += step * kicked;
    }
};

/// A body during one stride, in double precision. Most are not updated until the stride ends, while
/// contacts act on their copies in `BodyLanes`. Scenery that is touched has one too.
struct StrideBody {
    StrideBody() = default;
    StrideBody(int bodyIndex, const BodyModel& body, const BodyState& state, const Model& whole);

    int index = 0; ///< in the model
    Motion motion = Motion::Static;
    const BodyModel* model = nullptr;
    double travel = 0; ///< the most that any of its surface has moved
    Vec3 center;
    Quat orientation;
    Spatial velocity;
    Vec3 inverseMass;
    Mat3 inverseInertia;

    void push(const Vec3& impulse, const Vec3& angularImpulse) {
        velocity.linear += inverseMass.cwiseProduct(impulse);
        velocity.angular += inverseInertia * angularImpulse;
    }

    /// Its velocity over the last kick, for the ledger.
    const Spatial& mean() const { return kick_ ? kick_->mean : velocity; }

    /// Whether it has laws that are followed.
    bool isLoaded() const { return following_ != nullptr; }
    /// Whether its inertia changes as it turns.
    bool tumbles(const World& world) const;

    /// Brings it up to `now`: applies free fall and held loads, and the contacts' effect from
    /// `lanes`.
    void synchronise(const Model& whole, const StrideClock& now, BodyLanes& lanes,
                     std::size_t slot);
    /// Recomputes the world inertia at its present orientation. Call after `synchronise`.
    void refreshInertia(const World& world, BodyLanes& lanes, std::size_t slot);

    /// Works out the loads of this span of time, at its present velocity.
    void findLoads(const Configuration& others, double from, double duration);
    /// The fastest rate (rad/s) among its couplings, and its fields that have a potential.
    double fastestOscillation(const Configuration& others, double time) const;
    /// For a law that is followed. A kinematic body has those that couple it to a dynamic one.
    void addLaw(const ForceLaw& law, const BodyState& state);
    Footing& footing() { return following_->footing; }
    void takeLoads();
    /// Call before each kick in which it has loads or joints.
    void openKick();
    /// Books the force laws' work at the kick's mean velocity. `fall` is added to the sum of the
    /// start and end velocities, to allow for when in the kick gravity acts.
    void closeKick(const Vec3& fall, Ledger& ledger);

    /// Writes its pose and velocities.
    void store(const World& world, BodyState& state) const;

    Transform place() const { return {orientation.toRotationMatrix(), center}; }

private:
    struct Following {
        const BodyState* state;
        ActingLaws laws;
        Footing footing;
        Loads impulses; ///< of the present kick
    };

    struct Kick {
        Spatial start;
        Spatial mean;
    };

    Subject subject(const Configuration& others, double time) const;
    void updateInertia(const World& world);
    Vec3 momentum() const { return momentum_ + inertia_ * (velocity.angular - angularAtRefresh_); }

    Vec3 momentum_; ///< angular, when the inertia was last refreshed
    Vec3 angularAtRefresh_;
    Mat3 inertia_;
    StrideClock seen_;
    std::unique_ptr<Kick> kick_;
    std::unique_ptr<Following> following_;
};

} // namespace polhode
