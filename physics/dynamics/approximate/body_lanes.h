#pragma once

#include "physics/core/spatial.h"
#include "physics/dynamics/approximate/contact_pack.h"

#include <vector>

namespace polhode {

/// The solver bodies of a stride, in single precision. A body's six velocity components fill one
/// `Pack`.
///
/// The contacts' effect is summed apart from that of steady loads, and is added to the body's state
/// in double precision, so free flight loses no digits. `velocity - unpushed` is the change that
/// contacts made in one kick. Adding it again warm starts all of a body's contacts at once.
class BodyLanes {
public:
    /// `set` must then be called for every slot that is used.
    void reset(std::size_t slots, bool planar);
    void set(std::size_t slot, const Spatial& velocity, double inverseMass,
             const Mat3& inverseInertia, double swingRadius);
    /// Before any `hold`: gives every slot the acceleration of the uniform fields.
    void setFall(const Vec3& fall, bool holdsLoads);
    /// Gives it the acceleration of a held load too. If any has one, every dynamic slot must be
    /// given one.
    void hold(std::size_t slot, const Spatial& acceleration);
    Spatial held(std::size_t slot) const { return held_.empty() ? Spatial() : held_[slot]; }
    /// Sets the drift velocities of these slots, at which work is booked, to the present ones after
    /// accelerating for this time.
    void assumeDrift(std::size_t from, std::size_t until, double time);

    /// Accelerates them for this time, and adds the last kick's contact impulses times `scale`.
    void kick(std::size_t from, std::size_t until, double time, double scale);
    /// Only accelerates them.
    void openFirstKick(std::size_t from, std::size_t until, double time);
    void drift(std::size_t from, std::size_t until, double step);
    /// `drift` for scenery, whose pose no contact changes.
    void driftScenery(std::size_t from, std::size_t until, double step);

    /// The change of velocity, and of pose, due to contacts since the last such call.
    Spatial takePush(std::size_t slot);
    Spatial takeShift(std::size_t slot);

    /// Call after `takePush`. It keeps the contacts' warm start.
    void setVelocity(std::size_t slot, const Spatial& velocity);
    /// Sets a new inertia, and keeps the warm start's angular impulse. Call between `takePush` and
    /// `setVelocity`.
    void refreshInertia(std::size_t slot, const Mat3& oldInertia, const Mat3& newInverse);

    Spatial velocity(std::size_t slot) const;
    /// In this stride so far, to first order.
    Vec3 turn(std::size_t slot) const;
    float turningSpeed(std::size_t slot) const {
        const Pack::Lanes& p = velocity_[slot].lanes;
        return std::sqrt(p[3] * p[3] + p[4] * p[4] + p[5] * p[5]);
    }
    void stopAll();

    LaneArrays arrays();

private:
    void addHeld(std::size_t from, std::size_t until, double time);

    std::vector<Pack> velocity_;
    /// The velocity without this kick's contact impulses.
    std::vector<Pack> unpushed_;
    std::vector<Pack> drifted_;
    std::vector<Pack> withheld_; ///< the part due to impacts, which is left out of the warm start
    std::vector<Pack> pushed_;   ///< the contacts' change of velocity in earlier kicks
    std::vector<Pack> shifted_;
    std::vector<Pack> moved_; ///< the whole shift and turn of this stride, to first order
    std::vector<Pack> inverseMasses_;
    std::vector<Spatial> held_; ///< empty if no body has a held load
    std::vector<Pack> heldLanes_;
    Vec3 fall_;
    float freedomY_ = 1;
};

} // namespace polhode
