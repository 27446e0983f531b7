#include "physics/dynamics/soft_step/stride_body.h"

#include "physics/dynamics/body_motion.h"

#include <algorithm>

namespace polhode {
namespace {

void addScaled(Spatial& sum, const Spatial& part, double factor) {
    sum.linear += factor * part.linear;
    sum.angular += factor * part.angular;
}

} // namespace

StrideBody::StrideBody(int bodyIndex, const BodyModel& body, const BodyState& state,
                       const World& world)
    : index(bodyIndex), motion(state.motion), model(&body), center(state.center),
      orientation(state.orientation), velocity{state.velocity.linear, state.velocity.angular},
      inverseMass(inverseMassOf(body, world, state.motion)), mean(velocity),
      momentum_(state.velocity.momentum), weighedAngular_(velocity.angular),
      atKickStart_(velocity) {
    if (motion != Motion::Dynamic) {
        inverseInertia = inertia_ = Mat3::Zero();
        return;
    }
    weigh(world);
    if (state.hand || state.press || hasLoads(body)) {
        loading_ = std::make_unique<Loading>(Loading{state.hand.get(), state.press.get()});
    }
}

bool StrideBody::tumbles(const World& world) const {
    return motion == Motion::Dynamic && !world.planar && !model->rotor.isIsotropic();
}

void StrideBody::weigh(const World& world) {
    const auto axis = onlyTurningAxis(*model, world);
    if (!axis && model->rotor.isIsotropic()) {
        inertia_ = model->rotor.inertia();
        inverseInertia = Mat3::Identity() / inertia_(0, 0);
        return;
    }
    const Mat3 rotation = orientation.toRotationMatrix();
    inverseInertia = inverseInertiaOf(*model, world, motion, rotation);
    if (axis) {
        inertia_ = (*axis / inverseInertia.trace()).asDiagonal();
    } else {
        inertia_ = rotation * model->rotor.inertia() * rotation.transpose();
    }
}

// Through the drifts since it last did so, it turns with its mean angular momentum.
void StrideBody::catchUp(const World& world, const StrideClock& now, BodyLanes& lanes,
                         std::size_t slot) {
    const Vec3 gravity = inverseMass.cwiseSign().cwiseProduct(world.gravity);
    if (const double time = now.drifted - seen_.drifted; time > 0) {
        const Spatial shift = lanes.takeShift(slot);
        const Vec3 way = time * velocity.linear + shift.linear +
                         (now.fallen - seen_.fallen - seen_.kicked * time) * gravity;
        const Vec3 gained = shift.angular / time;
        const Vec3 angular = velocity.angular + gained;
        center += way;
        orientation = coast(*model, world, motion, orientation,
                            {Vec3::Zero(), angular, momentum() + inertia_ * gained}, time);
        travel += way.norm();
        if (model->sweep.tilting > 0) {
            travel += time * sweepSpeed(*model, orientation * Vec3::UnitZ(), angular);
        }
    }
    velocity += lanes.takePush(slot);
    velocity.linear += (now.kicked - seen_.kicked) * gravity;
    seen_ = now;
}

void StrideBody::reweigh(const World& world, BodyLanes& lanes, std::size_t slot) {
    const Mat3 oldInertia = inertia_;
    momentum_ = momentum();
    weigh(world);
    weighedAngular_ = velocity.angular = inverseInertia * momentum_;
    lanes.reweigh(slot, oldInertia, inverseInertia);
    lanes.setVelocity(slot, velocity);
}

void StrideBody::findLoads(const World& world, double from, double duration) {
    if (!loading_) {
        return;
    }
    auto& [hand, press, impulses] = *loading_;
    impulses = {};
    const Mat3 rotation = orientation.toRotationMatrix();
    // Drag may stop a body within one kick, but never turn it round.
    const double slowing =
        slowingRate(*model, world, rotation, {velocity.linear, velocity.angular});
    const double share = 1 / std::max(1.0, slowing * duration);
    for (double time = from; time < from + duration;) {
        const double until = std::min(from + duration, nextSwitch(*model, time));
        const Loads loads = loadsOn(*model, world, rotation, velocity, time);
        addScaled(impulses.air, loads.air, share * (until - time));
        addScaled(impulses.damping, loads.damping, share * (until - time));
        addScaled(impulses.drive, loads.drive, until - time);
        time = until;
    }
    if (hand != nullptr) {
        addScaled(impulses.hand, handLoad(*hand, *model, world, {rotation, center}, velocity),
                  duration);
    }
    if (press != nullptr) {
        addScaled(impulses.pressing, press->normal, duration);
        addScaled(impulses.rubbing, press->friction, duration);
    }
}

void StrideBody::takeLoads() {
    if (loading_) {
        push(loading_->impulses.force(), loading_->impulses.torque());
    }
}

void StrideBody::closeKick(const World& world, const Vec3& fall, Ledger& ledger) {
    if (motion == Motion::Dynamic) {
        mean = {(atKickStart_.linear + velocity.linear + fall) / 2,
                (atKickStart_.angular + velocity.angular) / 2};
    }
    if (loading_) {
        bookLoads(loading_->impulses, world, mean, 1, ledger);
    }
}

void StrideBody::store(const World& world, BodyState& state) const {
    state.center = center;
    state.orientation = orientation;
    state.velocity = {velocity.linear, velocity.angular, momentum()};
    if (tumbles(world)) {
        state.velocity.angular =
            inverseInertiaOf(*model, world, motion, orientation.toRotationMatrix()) *
            state.velocity.momentum;
    }
}

} // namespace polhode
