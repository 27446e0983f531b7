#pragma once

#include "physics/core/spatial.h"
#include "physics/dynamics/approximate/contact_pack.h"

#include <vector>

namespace polhode {

/// The bodies of a stride as its contacts see them: one pack for each, in single precision.
///
/// What contacts do to a body is summed apart from what gravity does, and is added to its state in
/// double precision, so a body that touches nothing loses no digits. The contacts' impulses of one
/// kick are `velocity - unpushed`, and giving a body that again starts them all warm at once.
class BodyLanes {
public:
    /// Every slot is then to be `set`.
    void reset(std::size_t slots, bool planar);
    void set(std::size_t slot, const Spatial& velocity, double inverseMass,
             const Mat3& inverseInertia);
    /// For the slots in this range, the ledger takes the last drift's velocities to be the present
    /// ones plus `fall`.
    void assumeDrift(std::size_t from, std::size_t until, const Vec3& fall);

    /// Adds `fall` to velocities, and the last kick's contact impulses times `scale`.
    void kick(std::size_t from, std::size_t until, const Vec3& fall, double scale);
    /// Adds `fall` alone.
    void openFirstKick(std::size_t from, std::size_t until, const Vec3& fall);
    void drift(std::size_t from, std::size_t until, double step);

    /// What contacts have added to a velocity, and to a pose, since each was last taken.
    Spatial takePush(std::size_t slot);
    Spatial takeShift(std::size_t slot);

    /// After `takePush`. The contacts' part of the kick is kept.
    void setVelocity(std::size_t slot, const Spatial& velocity);
    /// Between `takePush` and `setVelocity`. That part is kept as an impulse.
    void refreshInertia(std::size_t slot, const Mat3& oldInertia, const Mat3& newInverse);

    Spatial velocity(std::size_t slot) const;
    float turningSpeed(std::size_t slot) const;
    void stopAll();

    LaneArrays arrays();

private:
    std::vector<Pack> velocity_;
    std::vector<Pack> unpushed_;
    std::vector<Pack> drifted_;
    std::vector<Pack> withheld_; ///< the part of this kick that is no guess at the next
    std::vector<Pack> pushed_;   ///< by earlier kicks
    std::vector<Pack> shifted_;
    std::vector<Pack> inverseMasses_;
    float freedomY_ = 1;
};

} // namespace polhode
