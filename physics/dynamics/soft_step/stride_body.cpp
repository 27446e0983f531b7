#include "physics/dynamics/soft_step/stride_body.h"

#include "physics/dynamics/body_motion.h"
#include "physics/dynamics/loads.h"

#include <algorithm>

namespace polhode {
namespace {

/// The inertia follows the body once it has turned this far (rad), so a heap at rest keeps its
/// rows.
constexpr double reweighingTurn = 1e-3;

void addScaled(Spatial& sum, const Spatial& part, double factor) {
    sum.linear += factor * part.linear;
    sum.angular += factor * part.angular;
}

} // namespace

StrideBody::StrideBody(int bodyIndex, const BodyModel& body, const BodyState& state,
                       const World& world)
    : velocity{state.velocity.linear, state.velocity.angular},
      inverseMass(inverseMassOf(body, world, state.motion)), inverseInertia(Mat3::Zero()),
      mean(velocity), relaxed(velocity), motion(state.motion), index(bodyIndex), model(&body),
      center(state.center), orientation(state.orientation), momentum_(state.velocity.momentum),
      atKickStart_(velocity), hand_(state.hand.get()), press_(state.press.get()),
      loaded_(hand_ != nullptr || press_ != nullptr || hasLoads(body)) {
    if (motion == Motion::Dynamic) {
        weigh(world);
    }
}

void StrideBody::weigh(const World& world) {
    const Mat3 rotation = orientation.toRotationMatrix();
    inverseInertia = inverseInertiaOf(*model, world, motion, rotation);
    if (const auto axis = onlyTurningAxis(*model, world)) {
        inertia_ = (*axis / inverseInertia.trace()).asDiagonal();
    } else if (model->rotor.isIsotropic()) {
        inertia_ = model->rotor.inertia();
    } else {
        inertia_ = rotation * model->rotor.inertia() * rotation.transpose();
    }
    staleTurn_ = 0;
}

void StrideBody::kick(const World& world, double from, double duration) {
    relaxed = velocity;
    velocity.linear += inverseMass.cwiseProduct(model->mass * duration * world.gravity);
    if (!loaded_) {
        return;
    }
    const Mat3 rotation = orientation.toRotationMatrix();
    // Drag may stop a body within one kick, but never turn it round.
    const double slowing = slowingRate(*model, world, rotation, {relaxed.linear, relaxed.angular});
    const double share = 1 / std::max(1.0, slowing * duration);
    for (double time = from; time < from + duration;) {
        const double until = std::min(from + duration, nextSwitch(*model, time));
        const Loads loads = loadsOn(*model, world, rotation, relaxed, time);
        addScaled(impulses_.air, loads.air, share * (until - time));
        addScaled(impulses_.damping, loads.damping, share * (until - time));
        addScaled(impulses_.drive, loads.drive, until - time);
        time = until;
    }
    if (hand_ != nullptr) {
        addScaled(impulses_.hand, handLoad(*hand_, *model, world, {rotation, center}, relaxed),
                  duration);
    }
    if (press_ != nullptr) {
        addScaled(impulses_.pressing, press_->normal, duration);
        addScaled(impulses_.rubbing, press_->friction, duration);
    }
    push(impulses_.force(), impulses_.torque());
}

void StrideBody::closeKick(const World& world, const Vec3& fall, Ledger& ledger) {
    mean = {(atKickStart_.linear + velocity.linear + fall) / 2,
            (atKickStart_.angular + velocity.angular) / 2};
    momentum_ += inertia_ * (velocity.angular - atKickStart_.angular);
    if (loaded_) {
        bookLoads(impulses_, world, mean, 1, ledger);
        impulses_ = {};
    }
}

void StrideBody::drift(const World& world, double duration) {
    addScaled(moved, velocity, duration);
    center += duration * velocity.linear;
    orientation = coast(*model, world, motion, orientation,
                        {velocity.linear, velocity.angular, momentum_}, duration);
    travel += duration * velocity.linear.norm();
    if (model->sweep.tilting > 0) {
        travel += duration * sweepSpeed(*model, orientation * Vec3::UnitZ(), velocity.angular);
    }
    reweighed = false;
    if (motion == Motion::Dynamic && !world.planar && !model->rotor.isIsotropic()) {
        staleTurn_ += duration * velocity.angular.norm();
        if (staleTurn_ > reweighingTurn) {
            weigh(world);
            velocity.angular = inverseInertia * momentum_;
            reweighed = true;
        }
    }
    atKickStart_ = velocity;
}

void StrideBody::store(const World& world, BodyState& state) const {
    state.center = center;
    state.orientation = orientation;
    state.velocity = {velocity.linear,
                      inverseInertiaOf(*model, world, motion, orientation.toRotationMatrix()) *
                          momentum_,
                      momentum_};
}

} // namespace polhode
