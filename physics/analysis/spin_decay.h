#pragma once

#include "physics/analysis/fit.h"

namespace polhode {

/// The solution of dw/dt = -(a + b |w| + c w^2) sign(w), for a, b, c >= 0.
///
/// It is a Riccati equation, so with k^2 = b^2/4 - a c and u = tanh(k t) / k,
///
///     |w| = (|w0| - u (a + b |w0| / 2)) / (1 + u (b / 2 + c |w0|))
///
/// u is tan(|k| t) / |k| where k^2 < 0, and t between the two. Nothing divides by a, b or c.
class SpinDecay {
public:
    SpinDecay(double w0, double a, double b, double c);

    double operator()(double time) const;

    /// The time at which this fraction of the initial spin is left; infinite if never.
    double timeAt(double share) const;

    /// How the energy lost by `time` divides among the three terms. Absent if none is lost.
    std::optional<LossShares> lossesUntil(double time) const;

private:
    double sign_;
    double w0_; ///< |w0|
    double a_;
    double b_;
    double c_;
    double kSquared_;
    double k_; ///< |k|
    double stop_;
};

} // namespace polhode
