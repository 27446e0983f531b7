#include "physics/dynamics/exact/lone_top/lone_top.h"

#include "physics/dynamics/exact/lone_top/dormand_prince.h"
#include "physics/dynamics/exact/lone_top/tip_motion.h"
#include "physics/dynamics/exact/rattle/step_limits.h"

#include <algorithm>

namespace polhode {
namespace {

/// The estimated error of one step: in the axis (rad), in the angular momentum as a share of it,
/// and in the velocity (m/s). The energy then drifts no more than it does in RATTLE.
constexpr double smoothTolerance = 5e-8;

/// A new step aims this far inside the tolerance, and is at most this multiple of the last.
constexpr double stepSafety = 0.85;
constexpr double greatestStepGrowth = 2;

/// The motion is not smooth if it needs steps shorter than this share of RATTLE's.
constexpr double shortestSmoothShare = 0.5;

double errorShare(const RungeKuttaStep<TipVector>& step, double fineness) {
    const auto squared = [](const TipVector& y, int entry) {
        return y.segment<3>(entry).squaredNorm();
    };
    const double error =
        squared(step.error, TipEntry::Axis) + squared(step.error, TipEntry::Velocity) +
        squared(step.error, TipEntry::Momentum) / squared(step.end, TipEntry::Momentum);
    return std::sqrt(error) / (smoothTolerance * square(fineness));
}

/// `step` is the first step to try, and is updated for the next tick.
bool integrate(TipMotion& motion, TipVector& y, double duration, double& step, double shortest,
               const Island& island) {
    TipVector rate = motion.rate(y);
    for (double left = duration; left > 0;) {
        const double length = left / std::ceil(left / step);
        const auto taken =
            dormandPrince(y, rate, length, [&](const TipVector& at) { return motion.rate(at); });

        const double error = errorShare(taken, island.fineness());
        // The fourth root stands in for the fifth, at a fraction of its cost.
        step = length * std::min(greatestStepGrowth, stepSafety / std::sqrt(std::sqrt(error)));
        if (motion.hasFailed() || !std::isfinite(error) || (error > 1 && step < shortest)) {
            return false;
        }
        if (error <= 1) {
            y = taken.end;
            rate = taken.endRate;
            left -= length;
            step = std::max(step, length);
        }
    }
    return true;
}

void store(const TipMotion& motion, const TipVector& y, double duration, Island& island) {
    Contact& contact = *island.contacts.front();
    Mover& top = *contact.a;
    const Vec3 axis = y.segment<3>(TipEntry::Axis);
    top.now.orientation = motion.orientation(y);
    const Velocity end{y.segment<3>(TipEntry::Velocity), motion.angularVelocity(y),
                       y.segment<3>(TipEntry::Momentum)};
    top.acceleration = motion.acceleration();
    top.travel += duration * std::max(top.speed(), end.linear.norm() +
                                                       sweepSpeed(*top.model, axis, end.angular));
    contact.slip = motion.slipSpeed();
    top.now.place = {top.now.orientation.toRotationMatrix(), y.segment<3>(TipEntry::Center)};
    top.velocity() = end;
    motion.remember(contact.memory);
    contact.tally(y.segment<3>(TipEntry::NormalImpulse), y.segment<3>(TipEntry::FrictionImpulse));
    Ledger::Entries books;
    std::copy_n(&y[TipEntry::Books], books.size(), books.begin());
    island.ledger.add(Ledger(books));
}

} // namespace

bool advanceLoneTop(Island& island, double duration) {
    if (island.dynamicCount != 1 || island.contacts.size() != 1 || !island.joints.empty() ||
        !TipMotion::suits(*island.contacts.front(), island.world())) {
        return false;
    }
    const double rattleStep = accurateStep(island);
    if (rattleStep >= island.fineness() * tickLength || !island.isSmoothFor(duration)) {
        return false;
    }
    Contact& contact = *island.contacts.front();
    TipMotion motion(island);
    TipVector y = motion.start();
    double step = std::max(contact.memory.smoothStep, rattleStep);
    if (!integrate(motion, y, duration, step, shortestSmoothShare * rattleStep, island)) {
        return false;
    }
    motion.project(y);
    contact.memory.smoothStep = step;
    store(motion, y, duration, island);
    return true;
}

} // namespace polhode
