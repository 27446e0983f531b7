#include "physics/dynamics/exact/lone_top/lone_top.h"

#include "physics/dynamics/exact/adaptive_steps.h"
#include "physics/dynamics/exact/lone_top/dormand_prince.h"
#include "physics/dynamics/exact/lone_top/tip_motion.h"
#include "physics/dynamics/exact/rattle/step_limits.h"

#include <algorithm>

namespace polhode {
namespace {

/// The estimated error of one step: in the axis (rad), in the angular momentum as a share of it,
/// and in the velocity (m/s). The energy then drifts no more than it does in RATTLE.
constexpr double smoothTolerance = 5e-8;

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

void store(const TipMotion& motion, const TipVector& y, double duration, Island& island) {
    Contact& contact = *island.contacts.front();
    Mover& top = *contact.a;
    const Quat orientation = motion.orientation(y);
    top.arrive({{orientation.toRotationMatrix(), y.segment<3>(TipEntry::Center)}, orientation},
               {y.segment<3>(TipEntry::Velocity), motion.angularVelocity(y),
                y.segment<3>(TipEntry::Momentum)},
               duration);
    top.acceleration = motion.acceleration();
    contact.slip = motion.slipSpeed();

    for (JointConstraint& spring : island.joints) {
        spring.measureNow();
        spring.readDamper();
    }
    motion.remember(contact.memory);
    contact.tally(y.segment<3>(TipEntry::NormalImpulse), y.segment<3>(TipEntry::FrictionImpulse));
    Ledger::Entries books;
    std::copy_n(&y[TipEntry::Books], books.size(), books.begin());
    island.ledger.add(Ledger(books));
}

} // namespace

bool advanceLoneTop(Island& island, double duration) {
    const Ring* tip = TipMotion::tipOf(island);
    if (tip == nullptr) {
        return false;
    }
    island.contacts.front()->measureRates();
    const double rattleStep = accurateStep(island);
    if (rattleStep >= island.fineness() * tickLength || !island.isSmoothFor(duration)) {
        return false;
    }
    TipMotion motion(island, *tip);
    TipVector y = motion.start();
    TipVector rate = motion.rate(y);
    const auto attempt = [&](double length) -> std::optional<double> {
        const auto taken =
            dormandPrince(y, rate, length, [&](const TipVector& at) { return motion.rate(at); });
        const double error = errorShare(taken, island.fineness());
        if (error <= 1) {
            y = taken.end;
            rate = taken.endRate;
        }
        return motion.hasFailed() ? std::nullopt : std::optional(error);
    };
    const auto isTooShort = [&](double step) { return step < shortestSmoothShare * rattleStep; };
    double step = std::max(island.smoothStep, rattleStep);
    if (!stepAdaptively(duration, step, infinity, attempt, isTooShort)) {
        return false;
    }
    motion.project(y);
    if (!motion.isOnItsSurface(y)) {
        return false;
    }
    island.smoothStep = step;
    store(motion, y, duration, island);
    return true;
}

} // namespace polhode
