#include "physics/dynamics/soft_body/rigid_proxy.h"

#include "physics/dynamics/islands/readings.h"
#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/energy.h"

namespace polhode {
namespace {

Spatial meanOf(const Velocity& first, const Velocity& second) {
    return {(first.linear + second.linear) / 2, (first.angular + second.angular) / 2};
}

} // namespace

RigidProxy::RigidProxy(const Model& model, const State& state, int bodyIndex, int proxyNumber)
    : index(bodyIndex), number(proxyNumber), motion(state.bodies[index].motion),
      mass(motion == Motion::Dynamic ? model.bodies[index].mass : 0),
      place(placeOf(state.bodies[index])), start(state.bodies[index].velocity), beforeKick(start) {
    const BodyModel& constants = model.bodies[index];
    body = {start, inverseMassOf(constants, model.world, motion),
            inverseInertiaOf(constants, model.world, motion, place.rotation),
            motion == Motion::Dynamic};
    if (body.dynamic) {
        BodyState unpressed = state.bodies[index];
        unpressed.softContactLoad.reset();
        const StateView view(model, state, state.time() + tickLength / 2);
        load.linear = mass * model.laws.uniformAcceleration();
        model.laws.forEachOn(index, constants, unpressed, [&](const ForceLaw& law) {
            load += law.loadOn(view.subject(index)).wrench;
        });
    }
}

void RigidProxy::kick(double duration) {
    beforeKick = body.velocity;
    body.push(duration * load.linear, duration * load.angular);
}

void RigidProxy::drift(double step) {
    travel += step * Spatial{body.velocity.linear, body.velocity.angular};
}

Transform RigidProxy::placeAfter(double elapsed) const {
    const Spatial way = body.dynamic ? travel : elapsed * Spatial{start.linear, start.angular};
    return {turnBy(way.angular) * place.rotation, place.position + way.linear};
}

Spatial RigidProxy::lead(double duration) const {
    Spatial ahead;
    if (body.dynamic) {
        ahead = travel;
        ahead += -duration * meanOf(start, body.velocity);
    }
    return ahead;
}

void RigidProxy::handOver(const Model& model, State& state, double duration,
                          const Spatial& shift) const {
    BodyState& real = state.bodies[index];
    if (!shift.linear.isZero(0) || !shift.angular.isZero(0)) {
        real.center += shift.linear;
        real.orientation = turned(real.orientation, shift.angular);
        real.velocity.angular =
            inverseInertiaOf(model.bodies[index], model.world, motion, placeOf(real).rotation) *
            real.velocity.momentum;
    }
    if (!isLoaded()) {
        return;
    }
    const Vec3 arm = pressure > 0 ? Vec3(impulses.point / pressure) : Vec3::Zero();
    real.softContactLoad = std::make_shared<const SoftContactLoad>(
        SoftContactLoad{1 / duration * impulses.normal, 1 / duration * impulses.friction,
                        real.center + arm, 1 / duration * impulses.joints});
    addLoad(real.impulse, {impulses.normal.linear.norm(), impulses.friction.linear.norm()}, 1);
    // The work was booked impulse by impulse, and the body's own step will book it again.
    if (body.dynamic) {
        const Spatial mean = meanOf(start, body.velocity);
        state.ledger.book(Account::Impact,
                          -power(impulses.normal, mean) - power(impulses.joints, mean));
        state.ledger.book(Account::Friction, -power(impulses.friction, mean));
    }
}

} // namespace polhode
