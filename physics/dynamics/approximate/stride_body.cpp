#include "physics/dynamics/approximate/stride_body.h"

#include "physics/dynamics/model/body_motion.h"

#include <algorithm>

namespace polhode {
StrideBody::StrideBody(int bodyIndex, const BodyModel& body, const BodyState& state,
                       const Model& whole)
    : index(bodyIndex), motion(state.motion), model(&body), center(state.center),
      orientation(state.orientation), velocity{state.velocity.linear, state.velocity.angular},
      inverseMass(inverseMassOf(body, whole.world, state.motion)),
      momentum_(state.velocity.momentum), angularAtRefresh_(velocity.angular) {
    if (motion != Motion::Dynamic) {
        inverseInertia = inertia_ = Mat3::Zero();
        return;
    }
    updateInertia(whole.world);
}

void StrideBody::addLaw(const ForceLaw& law, const BodyState& state) {
    if (!following_) {
        following_ = std::make_unique<Following>(Following{&state});
    }
    following_->laws.add(law);
}

Subject StrideBody::subject(const Configuration& others, double time) const {
    return {index, *model, *following_->state, {place(), velocity},
            time,  others, following_->footing};
}

double StrideBody::fastestOscillation(const Configuration& others, double time) const {
    double rate = 0;
    for (const ForceLaw* law : following_->laws.list()) {
        rate = isStored(law->account) || !law->bodies().empty()
                   ? std::max(rate, law->fastestRate(subject(others, time)))
                   : rate;
    }
    return rate;
}

bool StrideBody::tumbles(const World& world) const {
    return motion == Motion::Dynamic && !world.planar && !model->rotor.isIsotropic();
}

void StrideBody::updateInertia(const World& world) {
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

// Over the drifts since the last call, the body turns with its mean angular momentum.
void StrideBody::synchronise(const Model& whole, const StrideClock& now, BodyLanes& lanes,
                             std::size_t slot) {
    Spatial steady = motion == Motion::Dynamic ? lanes.held(slot) : Spatial();
    steady.linear += inverseMass.cwiseSign().cwiseProduct(whole.laws.uniformAcceleration());
    if (const double time = now.drifted - seen_.drifted; time > 0) {
        Spatial shift = lanes.takeShift(slot);
        shift += (now.fallen - seen_.fallen - seen_.kicked * time) * steady;
        const Vec3 way = time * velocity.linear + shift.linear;
        const Vec3 gained = shift.angular / time;
        const Vec3 angular = velocity.angular + gained;
        travel += way.norm();
        if (model->sweep.tilting > 0) {
            travel += time * sweepSpeed(*model, orientation * Vec3::UnitZ(), angular);
        }
        center += way;
        orientation = rotateFreely(*model, whole.world, motion, orientation,
                                   {Vec3::Zero(), angular, momentum() + inertia_ * gained}, time);
    }
    velocity += lanes.takePush(slot);
    velocity += (now.kicked - seen_.kicked) * steady;
    seen_ = now;
}

void StrideBody::refreshInertia(const World& world, BodyLanes& lanes, std::size_t slot) {
    const Mat3 oldInertia = inertia_;
    momentum_ = momentum();
    updateInertia(world);
    angularAtRefresh_ = velocity.angular = inverseInertia * momentum_;
    lanes.refreshInertia(slot, oldInertia, inverseInertia);
    lanes.setVelocity(slot, velocity);
}

void StrideBody::findLoads(const Configuration& others, double from, double duration) {
    if (!following_) {
        return;
    }
    following_->impulses = {};
    Subject body = subject(others, from);
    // Drag may stop a body within one kick, but never turn it round.
    double slowing = 0;
    for (const ForceLaw* law : following_->laws.list()) {
        slowing += isLoss(law->account) ? law->fastestRate(body) : 0;
    }
    const double dragShare = 1 / std::max(1.0, slowing * duration);
    for (const ForceLaw* law : following_->laws.list()) {
        // A magnetic force does no work only at the kick's mean velocity.
        body.now.velocity.linear =
            velocity.linear + (isStored(law->account) ? duration / 2 : 0) * body.state.acceleration;
        for (body.time = from; body.time < from + duration;) {
            body.lead = body.time - from;
            const double until = std::min(from + duration, law->nextSwitch(body));
            following_->impulses.add(*law, law->loadOn(body),
                                     (isLoss(law->account) ? dragShare : 1) * (until - body.time));
            body.time = until;
        }
    }
}

void StrideBody::takeLoads() {
    if (following_) {
        push(following_->impulses.total().linear, following_->impulses.total().angular);
    }
}

void StrideBody::openKick() {
    if (!kick_) {
        kick_ = std::make_unique<Kick>(Kick{velocity, velocity});
    }
    kick_->start = velocity;
}

void StrideBody::closeKick(const Vec3& fall, Ledger& ledger) {
    if (motion == Motion::Dynamic) {
        kick_->mean = {(kick_->start.linear + velocity.linear + fall) / 2,
                       (kick_->start.angular + velocity.angular) / 2};
    }
    if (following_ && motion == Motion::Dynamic) {
        following_->impulses.book(mean(), 1, ledger);
    } else if (following_) {
        following_->impulses.bookOnDriven(mean(), 1, ledger);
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
