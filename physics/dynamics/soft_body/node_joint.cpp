#include "physics/dynamics/soft_body/node_joint.h"

#include "physics/dynamics/model/joint_motion.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// A joint that is out of true is eased in at this speed (m/s), plus a factor e in this time (s).
constexpr double jointEasingSpeed = 0.02;
constexpr double jointEasingTime = 0.15;
/// A larger error (m) comes from how it was placed, and the work of easing it out is the hand's.
constexpr double leastEasedError = 2e-4;

/// An equation with less than this share of its ends' mobility is along a locked direction.
constexpr double lockedEquationShare = 1e-9;

} // namespace

Transform JointEnd::placeAfter(double elapsed) const {
    if (soft != nullptr) {
        Transform place;
        for (const auto& [node, weight] : point) {
            place.position += weight * soft->position(node);
        }
        return place;
    }
    return rigid != nullptr ? rigid->placeAfter(elapsed) : Transform();
}

Spatial JointEnd::velocity() const {
    Spatial sum;
    for (const auto& [node, weight] : point) {
        sum.linear += weight * soft->velocity(node);
    }
    return rigid != nullptr ? Spatial{rigid->body.velocity.linear, rigid->body.velocity.angular}
                            : sum;
}

Spatial JointEnd::velocityBeforeKick() const {
    Spatial sum;
    for (const auto& [node, weight] : point) {
        sum.linear += weight * soft->velocityBeforeKick(node);
    }
    return rigid != nullptr ? Spatial{rigid->beforeKick.linear, rigid->beforeKick.angular} : sum;
}

double JointEnd::mobility(const Spatial& jacobian) const {
    if (rigid != nullptr) {
        return jacobian.linear.cwiseAbs2().dot(rigid->body.inverseMass) +
               jacobian.angular.dot(rigid->body.inverseInertia * jacobian.angular);
    }
    double sum = 0;
    for (const auto& [node, weight] : point) {
        const double free = soft->model->freePart(jacobian.linear).squaredNorm();
        sum +=
            free > lockedEquationShare ? free * square(weight) * soft->model->inverseMass[node] : 0;
    }
    return sum;
}

void JointEnd::push(const Spatial& impulse) const {
    for (const auto& [node, weight] : point) {
        soft->push(node, weight * soft->model->freePart(impulse.linear));
    }
    if (rigid != nullptr) {
        rigid->body.push(impulse.linear, impulse.angular);
    }
}

NodeJoint::NodeJoint(const JointModel& joint, JointState from, const std::array<JointEnd, 2>& held,
                     bool planar)
    : model(&joint), state(std::move(from)), ends(held), planar_(planar) {
    state.push.setZero();
}

double NodeJoint::rateOf(const Equation& equation) const {
    return power(equation.jacobian[0], ends[0].velocity()) +
           power(equation.jacobian[1], ends[1].velocity());
}

double NodeJoint::rateBeforeKick(const Equation& equation) const {
    return power(equation.jacobian[0], ends[0].velocityBeforeKick()) +
           power(equation.jacobian[1], ends[1].velocityBeforeKick());
}

NodeJoint::Equation NodeJoint::equationOf(std::size_t slot) const {
    const JointMeasure& row = geometry_.rowOf(slot);
    return {slot, {row.onA, row.onB}, ends[0].mobility(row.onA) + ends[1].mobility(row.onB)};
}

// A tension T along a length L is a stiffness of T / L across it.
double NodeJoint::measure(double elapsed) {
    places_ = {ends[0].placeAfter(elapsed), ends[1].placeAfter(elapsed)};
    measureJoint(*model, places_[0], places_[1], state.coordinate, planar_, geometry_);
    state.coordinate = geometry_.coordinate.value;
    if (isSupport()) {
        return 0;
    }
    double tension = 0;
    for (const double load : state.loads[1]) {
        tension += std::abs(load);
    }
    const double swing = tension / std::max(geometry_.shortestSpan, closedNodeGap);
    return (model->stiffness + swing) * equationOf(DamperSlot).mobility;
}

/// The bias that keeps an equation from drifting: for how its path will curve in this step, and for
/// its error, which is taken out over a tick, or eased out if it is large.
double NodeJoint::correction(const Equation& equation, double step) {
    const double error = geometry_.rowOf(equation.slot).value;
    const double curving =
        step > 0 ? (foreseen_.rowOf(equation.slot).value - error) / step - rateBeforeKick(equation)
                 : 0;
    if (equation.slot >= FirstStop && error > 0) {
        return step > 0 ? curving + error / step : 0;
    }
    if (isSupport()) {
        return curving;
    }
    // Easing goes on from tick to tick, as to stop and start would shake the nodes.
    if (std::abs(error) > leastEasedError) {
        easing_ = true;
        return curving + std::copysign(jointEasingSpeed, error) + error / jointEasingTime;
    }
    return step > 0 ? curving + std::clamp(error / tickLength, -jointEasingSpeed, jointEasingSpeed)
                    : 0;
}

void NodeJoint::open(Equation equation, double kick) {
    if (equation.mobility > 0) {
        const double guess = kick * state.loads[1][equation.slot];
        setImpulse(equation, std::clamp(guess, equation.law.lower, equation.law.upper));
        equations_[count_++] = equation;
    }
}

void NodeJoint::beginKick(const NodeKick& kick) {
    count_ = 0;
    easing_ = false;
    const auto drifted = [&](std::size_t k) {
        const Spatial way = kick.step * ends[k].velocityBeforeKick();
        return Transform{turnBy(way.angular) * places_[k].rotation,
                         places_[k].position + way.linear};
    };
    measureJoint(*model, drifted(0), drifted(1), state.coordinate, planar_, foreseen_);
    for (std::size_t slot = 0; slot < geometry_.lockCount; ++slot) {
        Equation lock = equationOf(slot);
        lock.law.target = -correction(lock, kick.step);
        open(lock, kick.length);
    }
    for (std::size_t slot = FirstStop; slot < geometry_.stopsEnd(); ++slot) {
        if (const double gap = geometry_.rowOf(slot).value; kick.step > 0 || gap <= closedNodeGap) {
            Equation stop = equationOf(slot);
            stop.law.lower = 0;
            stop.law.target = -correction(stop, kick.step);
            open(stop, kick.length);
        }
    }
    if (model->motor) {
        Equation motor = equationOf(MotorSlot);
        const double speed = model->motor->speed;
        const double room = roomToRun(*model, state.coordinate, speed);
        motor.law.target = room > std::abs(speed) * tickLength ? speed : 0; // it stalls at a limit
        motor.law.upper = model->motor->maxEffort * kick.length;
        motor.law.lower = -motor.law.upper;
        open(motor, kick.length);
    }
    if (model->damping > 0) { // it acts at the mean of the rates before and after the kick
        Equation damper = equationOf(DamperSlot);
        damper.law.target = -rateBeforeKick(damper);
        damper.law.compliance = 2 / (model->damping * kick.length);
        open(damper, kick.length);
    }
    spring_ = equationOf(DamperSlot);
    if (!isSupport()) { // a support's spring is a force law
        setImpulse(spring_, -kick.length * model->stiffness * (state.coordinate - model->length));
    }
}

void NodeJoint::setImpulse(Equation& equation, double impulse) const {
    for (std::size_t end = 0; end < ends.size(); ++end) {
        ends[end].push((impulse - equation.impulse) * equation.jacobian[end]);
    }
    equation.impulse = impulse;
}

double NodeJoint::relax() {
    double largest = 0;
    for (Equation& equation : equations()) {
        const double impulse =
            equation.law.respond(equation.impulse, rateOf(equation), 1 / equation.mobility).impulse;
        largest = std::max(largest, std::abs(impulse - equation.impulse) * equation.mobility);
        setImpulse(equation, impulse);
    }
    return largest;
}

void NodeJoint::book(const Equation& equation, Account account, Ledger& ledger) const {
    ledger.book(account, equation.impulse * (rateBeforeKick(equation) + rateOf(equation)) / 2);
    for (std::size_t k = 0; k < ends.size(); ++k) {
        const Spatial impulse = equation.impulse * equation.jacobian[k];
        if (ends[k].soft != nullptr) {
            ends[k].soft->outerImpulse += impulse.linear;
        } else if (RigidProxy* rigid = ends[k].rigid) {
            rigid->impulses.joints += impulse;
            ledger.book(Account::Drive,
                        rigid->body.dynamic ? 0 : -power(impulse, ends[k].velocity()));
        }
    }
}

void NodeJoint::finishKick(const NodeKick& kick, Ledger& ledger) {
    const auto guesses = std::exchange(state.loads[1], {});
    for (const Equation& equation : equations()) {
        // The impulse of a jerk would be a bad guess for the next kick.
        const bool jerked = std::abs(rateOf(equation) - rateBeforeKick(equation)) > blowSpeed;
        state.loads[1][equation.slot] =
            jerked ? guesses[equation.slot] : equation.impulse / kick.length;
        if (!isSupport()) { // the rigid bodies' own step books that
            const Account holding = easing_ ? Account::Hand : Account::Impact;
            book(equation, equation.slot == DamperSlot ? Account::Damping : holding, ledger);
            state.push += equation.impulse * equation.jacobian[0].linear;
        }
    }
    book(spring_, Account::Elastic, ledger);
}

} // namespace polhode
