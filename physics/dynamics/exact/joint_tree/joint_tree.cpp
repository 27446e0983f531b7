#include "physics/dynamics/exact/joint_tree/joint_tree.h"

#include "physics/dynamics/exact/adaptive_steps.h"
#include "physics/dynamics/exact/rattle/step_limits.h"

#include <algorithm>

namespace polhode {

namespace {

/// The most that a step's result may differ from one of second order: in velocity as a share of the
/// island's greatest speed, and in orientation (rad). An oscillation then takes steps of at most
/// 0.1 rad, in each of which it loses eight times the square of this share of its energy.
constexpr double treeTolerance = 4e-5;
/// An island that is slower than this (m/s) is held to the tolerance of that speed.
constexpr double leastTreeSpeed = 1e-3;
/// The most (rad) that one step covers of the quickest change in a force law, however weak.
constexpr double treeLawPhase = 0.1;
/// With steps shorter than this share of RATTLE's, as under a stiff damper, RATTLE costs less.
constexpr double shortestTreeShare = 0.25;

double longestTreeStep(const Island& island) {
    const Configuration::Stillness still(island);
    double rate = 1 / tickLength;
    for (const Mover& mover : island.dynamicMovers()) {
        if (!mover.laws.empty()) {
            rate = std::max(rate, mover.laws.fastestRate(island.subject(mover)) /
                                      (treeLawPhase * island.fineness()));
        }
    }
    return 1 / rate;
}

} // namespace

// The midpoint rule gives h (k2 + k3) / 2, which differs by h (k1 - k2 - k3 + k4) / 6.
double JointTreeStepper::errorShare(double step, double correction) const {
    double fastest = leastTreeSpeed;
    double speedError = correction;
    double turnError = 0;
    for (Eigen::Index i = 0; i < state_.cols(); ++i) {
        const auto body = static_cast<std::size_t>(i);
        const Eigen::Matrix<double, TreeEntry::Count, 1> error =
            step / 6 * (rates_[0].col(i) - rates_[1].col(i) - rates_[2].col(i) + rates_[3].col(i));
        fastest =
            std::max(fastest, motion_.speedOf(body, trial_.col(i).segment<6>(TreeEntry::Velocity)));
        speedError =
            std::max(speedError, motion_.speedOf(body, error.segment<6>(TreeEntry::Velocity)));
        turnError = std::max(turnError, error.segment<4>(TreeEntry::Orientation).squaredNorm());
    }
    const double error = std::max(speedError / fastest, 2 * std::sqrt(turnError));
    return trial_.allFinite() ? error / (treeTolerance * square(fineness_)) : infinity;
}

std::optional<double> JointTreeStepper::tryStep(double step) {
    constexpr std::array reaches{0.0, 0.5, 0.5, 1.0};
    constexpr std::array weights{1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6};
    Ledger work;
    for (std::size_t k = 0; k < rates_.size(); ++k) {
        if (k > 0) {
            trial_ = state_ + reaches[k] * step * rates_[k - 1];
        }
        Ledger powers;
        if (!motion_.findRates(k > 0 ? trial_ : state_, elapsed_ + reaches[k] * step, step,
                               rates_[k], powers)) {
            return std::nullopt;
        }
        work.add(powers, weights[k] * step);
    }
    trial_ = state_ + step / 6 * (rates_[0] + 2 * (rates_[1] + rates_[2]) + rates_[3]);
    const double error = errorShare(step, motion_.project(trial_, elapsed_ + step));
    if (error <= 1) {
        state_.swap(trial_);
        motion_.keepStep();
        books_.add(work);
        elapsed_ += step;
    }
    return error;
}

bool JointTreeStepper::advance(Island& island, double duration) {
    if (island.joints.empty() || !island.contacts.empty() || !island.isSmoothFor(duration) ||
        !motion_.begin(island, state_)) {
        return false;
    }
    fineness_ = island.fineness();
    elapsed_ = 0;
    books_ = {};
    const double longest = longestTreeStep(island);
    const auto isTooShort = [&](double step) {
        return step < shortestTreeShare * accurateStep(island);
    };
    double step = island.smoothStep > 0 ? island.smoothStep : tickLength;
    if (longest < shortestAccurateStep ||
        !stepAdaptively(
            duration, step, longest, [&](double length) { return tryStep(length); }, isTooShort)) {
        return false;
    }
    motion_.store(state_, rates_.back(), duration);
    island.ledger.add(books_);
    island.smoothStep = step;
    return true;
}

} // namespace polhode
