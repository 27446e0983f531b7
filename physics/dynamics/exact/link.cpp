#include "physics/dynamics/exact/link.h"

#include "physics/dynamics/exact/arrival.h"
#include "physics/dynamics/exact/tolerances.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

constexpr std::array<std::size_t, 2> stops{LowerStop, UpperStop};

/// A damper that would take more than this share of the speed in half a step is solved implicitly
/// in both kicks: of first order, but stable however stiff.
constexpr double stiffDamping = 0.5;

bool isLock(std::size_t slot) {
    return slot < LowerStop;
}

} // namespace

Link::Link(int jointIndex, const JointModel& joint, JointState from, Mover& first, Mover& second,
           bool planar)
    : index(jointIndex), model(&joint), state(std::move(from)), a(&first), b(&second),
      planar_(planar) {
    measureNow();
}

void Link::measureNow() {
    measureJoint(*model, a->now.place, b->now.place, state.coordinate, planar_,
                 geometry_[current_]);
    state.coordinate = now().coordinate.value;
}

void Link::measureEnd() {
    measureJoint(*model, a->end.place, b->end.place, state.coordinate, planar_,
                 geometry_[1 - current_]);
}

void Link::advance() {
    current_ = 1 - current_;
    state.coordinate = now().coordinate.value;
}

double Link::gapOf(std::size_t slot, const JointGeometry& geometry) const {
    if (isLock(slot)) {
        return geometry.locks[slot].value;
    }
    const double value = geometry.coordinate.value;
    return slot == LowerStop ? value - model->lower : model->upper - value;
}

Row Link::rowOf(const JointMeasure& measure) const {
    return {a->solver, b->solver, measure.onA, measure.onB};
}

double Link::stopRate(std::size_t slot) const {
    const double rate = rowOf(now().coordinate).rate();
    return slot == LowerStop ? rate : -rate;
}

Row& Link::open(std::size_t slot, Constraints& constraints) {
    Row& row = rows_[slot] = rowOf(isLock(slot) ? now().locks[slot] : now().coordinate);
    if (slot == UpperStop) {
        row.onA = {-row.onA.linear, -row.onA.angular};
        row.onB = {-row.onB.linear, -row.onB.angular};
    }
    if (slot == LowerStop || slot == UpperStop) {
        row.lower = 0;
    }
    open_.set(slot);
    constraints.rows.push_back(&row);
    return row;
}

void Link::openLocks(Constraints& constraints) {
    open_.reset();
    spring_ = rowOf(now().coordinate);
    for (std::size_t slot = 0; slot < now().lockCount; ++slot) {
        const Spatial& on = now().locks[slot].onA;
        if (on.linear.squaredNorm() + on.angular.squaredNorm() > 0) {
            open(slot, constraints);
        }
    }
}

double Link::violationSpeed() const {
    double fastest = 0;
    for (const JointMeasure& lock : now().activeLocks()) {
        fastest = std::max(fastest, std::abs(rowOf(lock).rate()));
    }
    for (const std::size_t slot : stops) {
        fastest = gapOf(slot, now()) <= closedGap ? std::max(fastest, -stopRate(slot)) : fastest;
    }
    return fastest;
}

void Link::openImpact(Constraints& constraints) {
    openLocks(constraints);
    for (const std::size_t slot : stops) {
        if (gapOf(slot, now()) <= closedGap) {
            open(slot, constraints);
        }
    }
}

void Link::measureStart() {
    startRate_[LowerStop] = stopRate(LowerStop);
    startRate_[UpperStop] = -startRate_[LowerStop];
}

double Link::timeToStop() const {
    return std::min(timeToClose(gapOf(LowerStop, now()), startRate_[LowerStop]),
                    timeToClose(gapOf(UpperStop, now()), startRate_[UpperStop]));
}

double Link::arrival(double step) const {
    for (const std::size_t slot : stops) {
        if (!open_[slot] && gapOf(slot, end()) < -closedGap) {
            return closingTime(gapOf(slot, now()), startRate_[slot], gapOf(slot, end()), step);
        }
    }
    return step;
}

bool Link::holdsStop(std::size_t slot, Half half, double step, bool locatingImpacts) const {
    const double gap = gapOf(slot, now());
    if (half == Half::First) {
        return gap < infinity && (!locatingImpacts || isHeld(gap, startRate_[slot], step));
    }
    const Velocity& ofA = a->atKickStart;
    const double rate = rowOf(now().coordinate).rate(ofA, b->atKickStart);
    return staysClosed(gap, slot == LowerStop ? rate : -rate, loaded_[slot]);
}

// Only what the last step left is corrected by velocity. More than that is eased out in position.
double Link::positionBias(std::size_t slot, double step) const {
    const double gap = gapOf(slot, now());
    const bool corrected = isLock(slot) ? std::abs(gap) <= 2 * allowedOverlap : gap > 0;
    return corrected ? gap / std::max(step, shortestCorrection) : 0;
}

void Link::openDrives(Half half, double step, Constraints& constraints) {
    spring_.add(-model->stiffness * (state.coordinate - model->length) * step / 2);
    if (model->motor) {
        const double speed = model->motor->speed;
        const bool stalled = model->motor->maxEffort == infinity &&
                             gapOf(speed > 0 ? UpperStop : LowerStop, now()) <= allowedOverlap;
        Row& motor = open(MotorSlot, constraints);
        motor.bias = stalled ? 0 : -speed;
        motor.upper = model->motor->maxEffort * step / 2;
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

void Link::openKick(Half half, double step, bool locatingImpacts, Constraints& constraints) {
    openLocks(constraints);
    openDrives(half, step, constraints);
    for (const std::size_t slot : stops) {
        if (holdsStop(slot, half, step, locatingImpacts)) {
            open(slot, constraints);
        }
    }
    const auto& loads = state.loads[static_cast<std::size_t>(half)];
    for (std::size_t slot = 0; slot < JointSlotCount; ++slot) {
        if (open_[slot]) {
            Row& row = rows_[slot];
            if (half == Half::First && slot < MotorSlot) {
                row.bias = positionBias(slot, step) + state.curving[slot] * step;
            }
            row.add(std::clamp(loads[slot] * step / 2, row.lower, row.upper));
        }
    }
}

double Link::correctBiases(double step) {
    const double span = std::max(step, shortestCorrection);
    double largest = 0;
    for (std::size_t slot = 0; slot < MotorSlot; ++slot) {
        if (open_[slot]) {
            Row& row = rows_[slot];
            const double rate = row.rate();
            const double curving = (gapOf(slot, end()) - gapOf(slot, now()) - rate * step) / span;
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

double Link::book(Ledger& ledger) const {
    const Velocity still;
    const Velocity& drivenA = a->motion == Motion::Kinematic ? a->mean : still;
    const Velocity& drivenB = b->motion == Motion::Kinematic ? b->mean : still;
    ledger.drive -= spring_.impulse * spring_.rate(drivenA, drivenB);
    double ideal = 0;
    for (std::size_t slot = 0; slot < JointSlotCount; ++slot) {
        if (open_[slot]) {
            const Row& row = rows_[slot];
            const double work = row.impulse * row.rate(a->mean, b->mean);
            ledger.drive +=
                (slot == MotorSlot ? work : 0) - row.impulse * row.rate(drivenA, drivenB);
            ledger.damping -= slot == DamperSlot ? work : 0;
            ideal += slot < MotorSlot ? work : 0;
        }
    }
    return ideal;
}

bool Link::closeKick(Half half, double step) {
    bool landed = false;
    for (const std::size_t slot : stops) {
        const bool loaded = open_[slot] && rows_[slot].impulse > 0;
        const bool wasResting = half == Half::First
                                    ? isResting(gapOf(slot, now()), startRate_[slot])
                                    : loaded_.test(slot);
        landed = landed || (loaded && !wasResting);
        loaded_[slot] = loaded;
    }
    if (step >= shortestCorrection) {
        Vec3 push = spring_.impulse * spring_.onA.linear;
        for (std::size_t slot = 0; slot < JointSlotCount; ++slot) {
            const double impulse = open_[slot] ? rows_[slot].impulse : 0;
            state.loads[static_cast<std::size_t>(half)][slot] = impulse * (2 / step);
            push += impulse * rows_[slot].onA.linear;
        }
        state.push = push * (2 / step);
        state.force = state.push.norm();
    }
    return landed;
}

double Link::error() const {
    double worst = std::max({0.0, -gapOf(LowerStop, now()), -gapOf(UpperStop, now())});
    for (const JointMeasure& lock : now().activeLocks()) {
        worst = std::max(worst, std::abs(lock.value));
    }
    return worst;
}

void Link::openSeparation(double step, Constraints& constraints) {
    openLocks(constraints);
    for (const std::size_t slot : stops) {
        if (gapOf(slot, now()) < infinity) {
            open(slot, constraints);
        }
    }
    const double worst = error();
    const double share = worst > 0 ? easedDistance(worst, step) / worst : 0;
    for (std::size_t slot = 0; slot < MotorSlot; ++slot) {
        if (open_[slot]) {
            const double gap = gapOf(slot, now());
            rows_[slot].bias = isLock(slot) || gap < 0 ? share * gap : gap;
        }
    }
}

} // namespace polhode
