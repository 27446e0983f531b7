#include "physics/analysis/spin_decay.h"

#include "physics/core/elementary.h"

#include <algorithm>

namespace polhode {

SpinDecay::SpinDecay(double w0, double a, double b, double c)
    : sign_(w0 < 0 ? -1 : 1), w0_(std::abs(w0)), a_(a), b_(b), c_(c), kSquared_(b * b / 4 - a * c),
      k_(std::sqrt(std::abs(kSquared_))), stop_(timeAt(0)) {}

double SpinDecay::operator()(double time) const {
    if (time >= stop_) {
        return 0;
    }
    double u = time;
    if (k_ > 0) {
        u = (kSquared_ > 0 ? math::tanh(k_ * time) : math::tan(k_ * time)) / k_;
    }
    return sign_ * std::max(0.0, (w0_ - u * (a_ + b_ * w0_ / 2)) / (1 + u * (b_ / 2 + c_ * w0_)));
}

double SpinDecay::timeAt(double share) const {
    const double w = share * w0_;
    const double drop = w0_ - w;
    if (drop == 0) {
        return 0;
    }
    const double braking = a_ + b_ * (w0_ + w) / 2 + c_ * w0_ * w; // drop / u
    if (k_ == 0) {
        return braking > 0 ? drop / braking : infinity;
    }
    if (kSquared_ < 0) {
        return math::atan2(k_ * drop, braking) / k_;
    }
    // atanh(k u) / k, with braking - k drop written so that nothing cancels as a goes to 0.
    const double sum = b_ / 2 + k_;
    const double rest = a_ + a_ * c_ / sum * w0_ + sum * w + c_ * w0_ * w;
    return rest > 0 ? math::log1p(2 * k_ * drop / rest) / (2 * k_) : infinity;
}

std::optional<LossShares> SpinDecay::lossesUntil(double time) const {
    const double last = std::abs((*this)(time));
    if (last >= w0_) {
        return {};
    }
    // Each energy loss w dw divides in proportion to the torques. The midpoint rule is accurate to
    // 1e-6.
    constexpr int slices = 1000;
    Vec3 energies = Vec3::Zero();
    for (int i = 0; i < slices; ++i) {
        const double w = std::lerp(last, w0_, (i + 0.5) / slices);
        const Vec3 torques(a_, b_ * w, c_ * w * w);
        energies += w * torques / torques.sum();
    }
    energies /= energies.sum();
    return LossShares{energies.x(), energies.y(), energies.z()};
}

} // namespace polhode
