#include "physics/dynamics/approximate/held_loads.h"

#include <algorithm>

namespace polhode {
namespace {

/// The most (rad) that a stride may cover of the change in a load that it holds. An impact within
/// the stride then leaves the body's velocity out by under half this share.
constexpr double heldPhase = 0.005;
/// And of a turn that the load depends on, which the midpoint rule then follows to 0.2%.
constexpr double heldTurn = 0.2;

} // namespace

bool HeldLoads::gatherLaws(int body) {
    const auto& [model, state] = run_.tickStart;
    laws_.gather(model->laws, body, model->bodies[body], state->bodies[body]);
    return !laws_.empty();
}

Subject HeldLoads::foresee(int body, double lead) const {
    const BodyModel& model = run_.tickStart.model->bodies[body];
    const BodyState& state = run_.tickStart.state->bodies[body];
    const Velocity& velocity = state.velocity;
    // What contacts have done in the last stride says little of this one.
    const Vec3 gain = state.force.normal > 0 ? Vec3::Zero() : Vec3(lead * state.acceleration);
    const bool turns = lead > 0 && (!model.isBall || laws_.dependOnTurning(model));
    const Quat orientation =
        turns ? turned(state.orientation, lead * velocity.angular) : state.orientation;
    return {body,
            model,
            state,
            {{orientation.toRotationMatrix(), state.center + lead * velocity.linear},
             {velocity.linear + gain, velocity.angular}},
            time() + lead,
            run_};
}

Loading HeldLoads::loadingOf(int body) {
    if (!gatherLaws(body)) {
        return Loading::None;
    }
    // No rate bounds what a formula may do next.
    const auto isRestless = [this](const ForceLaw* law) {
        return law->bodies().size() > 1 || !law->isSteady(time());
    };
    // A top's loads may need its footing, and in a stride of one tick there is nothing to save.
    if (run_.tickStart.model->bodies[body].isTop || duration_ <= tickLength ||
        std::ranges::any_of(laws_.list(), isRestless)) {
        return Loading::Followed;
    }
    const Subject start = foresee(body, 0);
    Vec3 turning = start.now.velocity.angular;
    if (!laws_.dependOnTurning(start.model)) {
        turning = start.model.isBall ? Vec3::Zero()
                                     : perpendicularPart(turning, start.now.place.rotation.col(2));
    }
    const bool isGentle = turning.norm() * duration_ <= heldTurn &&
                          laws_.fastestRate(start) * duration_ <= heldPhase &&
                          laws_.fastestRate(foresee(body, duration_)) * duration_ <= heldPhase;
    return isGentle ? Loading::Held : Loading::Followed;
}

const Loads& HeldLoads::loadsOn(int body) {
    gatherLaws(body);
    laws_.findLoads(foresee(body, duration_ / 2), loads_);
    return loads_;
}

} // namespace polhode
