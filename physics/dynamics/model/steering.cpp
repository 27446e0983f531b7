#include "physics/dynamics/model/steering.h"

#include "physics/dynamics/model/body_motion.h"

#include <cmath>

namespace polhode {

namespace {

/// Gauss's rule of three points errs by 1e-8 of a sine over this phase (rad).
constexpr double quadraturePhase = 0.5;
constexpr double mostQuadratureSpans = 1000;
/// A jump at the very end of a step belongs to the next (s).
constexpr double justAfter = 1e-9;

} // namespace

Steering::Steering(const Model& model, const State& state, int body)
    : view_(model, state), values_(*model.steering.at(body)), model_(model.bodies[body]),
      body_(state.bodies[body]), start_(state.time()) {}

Spatial Steering::valuesAt(double time, double branch) const {
    return values_.at(instant(time), instant(branch),
                      {body_.velocity.linear, body_.velocity.angular});
}

Velocity Steering::allowed(const Spatial& velocity, const Quat& orientation) const {
    return makeBodyState(model_, view_.tickStart.model->world, Motion::Kinematic,
                         {Vec3::Zero(), orientation}, velocity.linear, velocity.angular)
        .velocity;
}

Velocity Steering::velocityAt(double time, double branch) const {
    return allowed(valuesAt(time, branch), body_.orientation);
}

Velocity Steering::meanVelocity(double from, double to) const {
    const double offset = std::sqrt(0.15);
    const std::array<std::pair<double, double>, 3> rule{
        {{0.5 - offset, 5.0 / 18}, {0.5, 8.0 / 18}, {0.5 + offset, 5.0 / 18}}};
    Spatial mean;
    for (double begin = from; begin < to;) {
        const double ofSines =
            std::max(quadraturePhase / pace(begin), tickLength / mostQuadratureSpans);
        const double end =
            std::min(to, begin + std::min(values_.timeToJump(instant(begin), to - begin), ofSines));
        for (const auto& [share, weight] : rule) {
            mean += weight * (end - begin) / (to - from) *
                    valuesAt(std::lerp(begin, end, share), (begin + end) / 2);
        }
        begin = end;
    }
    return to > from ? allowed(mean, body_.orientation) : velocityAt(from, from);
}

BodyState Steering::after(double duration) const {
    BodyState body = body_;
    body.velocity = meanVelocity(0, duration);
    moveKinematic(body, duration);
    const Spatial velocity = valuesAt(duration, duration + justAfter);
    body.velocity = allowed(velocity, body.orientation);
    body.acceleration =
        (valuesAt(duration + justAfter, duration + justAfter).linear - velocity.linear) / justAfter;
    return body;
}

void followLiveFormulas(const Model& model, State& state) {
    for (BodyState& body : state.bodies) {
        body.isSteered = false;
    }
    for (const auto& [index, values] : model.steering) {
        if (BodyState& body = state.bodies[index]; body.motion == Motion::Kinematic) {
            body = Steering(model, state, index).after(0);
            body.isSteered = true;
        }
    }
    state.pumped = pumpedEnergy(model, state, state.time());
}

double pumpedEnergy(const Model& model, const State& state, double time) {
    double energy = 0;
    const StateView view(model, state, time);
    for (const ForceLaw* law :
         model.restLengths.empty() ? ForceLaws::List() : model.laws.couplings()) {
        energy += isStored(law->account) ? 0 : view.potentialOf(*law);
    }
    return energy;
}

} // namespace polhode
