#include "physics/dynamics/exact/contacts/joint_constraint.h"

#include "physics/dynamics/model/arrival.h"
#include "physics/dynamics/model/joint_motion.h"

#include <algorithm>

namespace polhode {
namespace {

/// A damper that would take more than this share of the speed in half a step is solved implicitly
/// in both kicks: of first order, but stable however stiff.
constexpr double stiffDamping = 0.5;

bool isLock(std::size_t slot) {
    return slot < FirstStop;
}

} // namespace

bool isSlack(const JointGeometry& joint) {
    return joint.lockCount == 0 && std::ranges::all_of(joint.activeStops(), [](const auto& stop) {
               return stop.value > closedGap;
           });
}

void JointConstraint::begin(int jointIndex, const JointModel& joint, const JointState& from,
                            Mover& first, Mover& second, const Mover& carrier, bool planar) {
    index = jointIndex;
    model = &joint;
    state = from;
    a = &first;
    b = &second;
    motorSpeed = joint.motor.value_or(Motor()).speed;
    carrier_ = &carrier;
    planar_ = planar;
    open_.reset();
    loaded_.reset();
    startRate_ = landingSpeed_ = {};
    state.blow = 0;
    measureNow();
}

void JointConstraint::measureNow() {
    measureJoint(*model, a->now.place, b->now.place, state.coordinate, planar_, geometry_[current_],
                 carrier_->now.place);
    state.coordinate = now().coordinate.value;
}

void JointConstraint::measureEnd() {
    measureJoint(*model, a->end.place, b->end.place, state.coordinate, planar_,
                 geometry_[1 - current_], carrier_->end.place);
}

void JointConstraint::advance() {
    current_ = 1 - current_;
    state.coordinate = now().coordinate.value;
}

Row JointConstraint::rowOf(std::size_t slot) const {
    const JointMeasure& measure = now().rowOf(slot);
    return {a->solver, b->solver, measure.onA, measure.onB};
}

Row& JointConstraint::open(std::size_t slot, Constraints& constraints) {
    Row& row = rows_[slot] = rowOf(slot);
    row.lower = isLock(slot) || slot >= MotorSlot ? -infinity : 0;
    open_.set(slot);
    constraints.rows.push_back(&row);
    return row;
}

void JointConstraint::openLocks(Constraints& constraints) {
    open_.reset();
    for (std::size_t slot = 0; slot < now().lockCount; ++slot) {
        const Spatial& on = now().locks[slot].onA;
        if (on.linear.squaredNorm() + on.angular.squaredNorm() > 0) {
            open(slot, constraints);
        }
    }
}

void JointConstraint::readDamper() {
    const double effort = -model->damping * rowOf(DamperSlot).rate();
    state.loads = {};
    state.loads[0][DamperSlot] = state.loads[1][DamperSlot] = effort;
    state.push = effort * now().coordinate.onA.linear;
}

double JointConstraint::violationSpeed() const {
    double fastest = 0;
    for (std::size_t slot = 0; slot < now().lockCount; ++slot) {
        fastest = std::max(fastest, std::abs(rowOf(slot).rate()));
    }
    for (std::size_t slot = FirstStop; slot < now().stopsEnd(); ++slot) {
        fastest = gapOf(slot) <= closedGap ? std::max(fastest, -rowOf(slot).rate()) : fastest;
    }
    return fastest;
}

void JointConstraint::openImpact(Constraints& constraints) {
    openLocks(constraints);
    for (std::size_t slot = FirstStop; slot < now().stopsEnd(); ++slot) {
        if (gapOf(slot) <= closedGap) {
            open(slot, constraints);
        }
    }
}

void JointConstraint::noteBlow() {
    Vec3 impulse = Vec3::Zero();
    for (std::size_t slot = 0; slot < MotorSlot; ++slot) {
        if (open_[slot]) {
            impulse += rows_[slot].impulse * rows_[slot].onA.linear;
        }
    }
    state.blow = std::max(state.blow, impulse.norm());
}

bool JointConstraint::isCaught() const {
    for (std::size_t slot = FirstStop; slot < now().stopsEnd(); ++slot) {
        if (open_[slot] && rows_[slot].impulse > 0) {
            return true;
        }
    }
    return false;
}

void JointConstraint::measureStart() {
    for (std::size_t slot = FirstStop; slot < now().stopsEnd(); ++slot) {
        startRate_[slot] = rowOf(slot).rate();
    }
}

double JointConstraint::timeToStop() const {
    double soonest = infinity;
    for (std::size_t slot = FirstStop; slot < now().stopsEnd(); ++slot) {
        soonest = std::min(soonest, timeToClose(gapOf(slot), startRate_[slot], fastestLanding));
    }
    return soonest;
}

double JointConstraint::arrival(double step) const {
    double soonest = step;
    for (std::size_t slot = FirstStop; slot < now().stopsEnd(); ++slot) {
        if (const double endGap = end().rowOf(slot).value; !open_[slot] && endGap < -closedGap) {
            soonest = std::min(soonest, closingTime(gapOf(slot), startRate_[slot], endGap, step));
        }
    }
    return soonest;
}

bool JointConstraint::holdsStop(std::size_t slot, Half half, double step,
                                bool locatingImpacts) const {
    if (half == Half::First) {
        return !locatingImpacts || isHeld(gapOf(slot), startRate_[slot], fastestLanding, step);
    }
    return staysClosed(gapOf(slot), rowOf(slot).rate(a->atKickStart, b->atKickStart),
                       fastestLanding, loaded_[slot]);
}

// Only what the last step left is corrected by velocity. More than that is eased out in position.
double JointConstraint::positionBias(std::size_t slot, Step step) const {
    const double gap = gapOf(slot);
    const bool corrected = isLock(slot) ? std::abs(gap) <= 2 * allowedOverlap : gap > 0;
    return corrected ? gap / step.span() : 0;
}

void JointConstraint::openDrives(Half half, double step, Constraints& constraints) {
    if (const std::optional<Motor> drive = motorOf(*model, state)) {
        const double speed = motorSpeed;
        const double room = roomToRun(*model, state.coordinate, speed);
        const bool stalled = drive->maxEffort == infinity && room <= allowedOverlap;
        Row& motor = open(MotorSlot, constraints);
        motor.bias = stalled ? 0 : -speed;
        motor.upper = drive->maxEffort * step / 2;
        motor.lower = -motor.upper;
    }
    if (model->damping > 0) {
        Row& damper = open(DamperSlot, constraints);
        const double resistance = model->damping * step / 2;
        if (half == Half::First && resistance * damper.mobility() < stiffDamping) {
            damper.lower = -resistance * damper.rate(a->atKickStart, b->atKickStart);
            damper.upper = damper.lower;
        } else {
            damper.compliance = 1 / resistance;
        }
    }
}

void JointConstraint::openKick(Half half, Step step, bool locatingImpacts,
                               Constraints& constraints) {
    openLocks(constraints);
    openDrives(half, step.length, constraints);
    for (std::size_t slot = FirstStop; slot < now().stopsEnd(); ++slot) {
        if (holdsStop(slot, half, step.length, locatingImpacts)) {
            open(slot, constraints);
        }
    }
    const auto& loads = state.loads[static_cast<std::size_t>(half)];
    for (std::size_t slot = 0; slot < JointSlotCount; ++slot) {
        if (open_[slot]) {
            Row& row = rows_[slot];
            if (half == Half::First && slot < MotorSlot) {
                row.bias = positionBias(slot, step) + state.curving[slot] * step.length;
            }
            row.add(std::clamp(loads[slot] * step.length / 2, row.lower, row.upper));
        }
    }
}

double JointConstraint::correctBiases(Step step) {
    const double span = std::max(step.length, shortestAccurateStep);
    double largest = 0;
    for (std::size_t slot = 0; slot < MotorSlot; ++slot) {
        if (open_[slot]) {
            Row& row = rows_[slot];
            const double rate = row.rate();
            const double curving =
                (end().rowOf(slot).value - gapOf(slot) - rate * step.length) / span;
            const double bias = positionBias(slot, step) + curving;
            if (row.impulse > row.lower || rate + bias < 0) {
                largest = std::max(largest, std::abs(bias - row.bias));
            }
            row.bias = bias;
            state.curving[slot] = curving / span;
        }
    }
    return largest;
}

double JointConstraint::book(Ledger& ledger) const {
    const Velocity still;
    const Velocity& drivenA = a->motion == Motion::Kinematic ? a->mean : still;
    const Velocity& drivenB = b->motion == Motion::Kinematic ? b->mean : still;
    double ideal = 0;
    for (std::size_t slot = 0; slot < JointSlotCount; ++slot) {
        if (open_[slot]) {
            const Row& row = rows_[slot];
            const double work = row.impulse * row.rate(a->mean, b->mean);
            ledger.book(Account::Drive, -row.impulse * row.rate(drivenA, drivenB));
            if (slot < MotorSlot) {
                ideal += work;
            } else {
                ledger.book(slot == MotorSlot ? motorAccountOf(*model) : Account::Damping, work);
            }
        }
    }
    return ideal;
}

double JointConstraint::closeKick(Half half, Step step) {
    double landed = 0;
    for (std::size_t slot = FirstStop; slot < now().stopsEnd(); ++slot) {
        const double impulse = open_[slot] ? rows_[slot].impulse : 0;
        if (half == Half::First) {
            landingSpeed_[slot] = landingSpeedOf(gapOf(slot), startRate_[slot], step.length);
        } else if (!loaded_[slot]) {
            landingSpeed_[slot] = 2 * fastestLanding;
        }
        landed += impulse * landingSpeed_[slot];
        loaded_[slot] = impulse > 0;
    }
    if (!step.isSliver()) {
        state.push.setZero();
        for (std::size_t slot = 0; slot < JointSlotCount; ++slot) {
            const double load = open_[slot] ? rows_[slot].impulse * (2 / step.length) : 0;
            state.loads[static_cast<std::size_t>(half)][slot] = load;
            state.push += load * rows_[slot].onA.linear;
        }
    }
    return landed;
}

void JointConstraint::openSeparation(double step, Constraints& constraints) {
    openLocks(constraints);
    for (std::size_t slot = FirstStop; slot < now().stopsEnd(); ++slot) {
        open(slot, constraints);
    }
    const double worst = now().error();
    const double share = worst > 0 ? easedDistance(worst, step) / worst : 0;
    for (std::size_t slot = 0; slot < MotorSlot; ++slot) {
        if (open_[slot]) {
            const double gap = gapOf(slot);
            rows_[slot].bias = isLock(slot) || gap < 0 ? share * gap : gap;
        }
    }
}

} // namespace polhode
