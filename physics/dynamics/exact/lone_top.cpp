#include "physics/dynamics/exact/lone_top.h"

#include "physics/dynamics/exact/dormand_prince.h"
#include "physics/dynamics/exact/step_limits.h"
#include "physics/dynamics/exact/tip_motion.h"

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

constexpr std::int64_t smoothStepCost = 1000;

double errorShare(const RungeKuttaStep<TipVector>& step, double fineness) {
    const auto squared = [](const TipVector& y, int entry) {
        return y.segment<3>(entry).squaredNorm();
    };
    const double error =
        squared(step.error, TipEntry::Axis) + squared(step.error, TipEntry::Velocity) +
        squared(step.error, TipEntry::Momentum) / squared(step.end, TipEntry::Momentum);
    return std::sqrt(error) / (smoothTolerance * square(fineness));
}

/// `step` comes in as a guess, and goes out as the next tick's.
bool integrate(TipMotion& motion, TipVector& y, double duration, double& step, double shortest,
               Island& island) {
    TipVector rate = motion.rate(y);
    for (double left = duration; left > 0;) {
        const double length = left / std::ceil(left / step);
        const auto taken =
            dormandPrince(y, rate, length, [&](const TipVector& at) { return motion.rate(at); });
        island.solver.work += smoothStepCost;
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
    const Vec3 startAxis = top.now.place.rotation.col(2);
    const Vec3 hinge = startAxis.cross(axis);
    const Quat swing(1 + startAxis.dot(axis), hinge.x(), hinge.y(), hinge.z());
    top.now.orientation =
        (swing * top.now.orientation * turnAbout(Vec3::UnitZ(), y[TipEntry::Twist])).normalized();

    const Velocity end{y.segment<3>(TipEntry::Velocity), motion.angularVelocity(y),
                       y.segment<3>(TipEntry::Momentum)};
    top.acceleration = motion.acceleration();
    top.travel +=
        duration * std::max(top.velocity().linear.norm() + top.sweepSpeed,
                            end.linear.norm() + sweepSpeed(*top.model, axis, end.angular));
    contact.slip = motion.slipSpeed();
    top.now.place = {top.now.orientation.toRotationMatrix(), y.segment<3>(TipEntry::Center)};
    top.velocity() = end;
    contact.normalImpulse = y.segment<3>(TipEntry::NormalImpulse);
    contact.frictionImpulse = y.segment<3>(TipEntry::FrictionImpulse);
    island.ledger.friction -= y[TipEntry::FrictionWork];
    island.ledger.air -= y[TipEntry::AirWork];
    island.ledger.damping -= y[TipEntry::DampingWork];
    island.ledger.drive += y[TipEntry::WindWork];
}

} // namespace

bool advanceLoneTop(Island& island, double duration) {
    if (island.dynamicCount != 1 || island.contacts.size() != 1 || !island.links.empty() ||
        !TipMotion::suits(*island.contacts.front(), island.world())) {
        return false;
    }
    const double rattleStep = accurateStep(island);
    if (rattleStep >= island.fineness() * tickLength) {
        return false;
    }
    Contact& contact = *island.contacts.front();
    TipMotion motion(contact, island.world());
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
