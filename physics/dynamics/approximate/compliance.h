#pragma once

namespace polhode {

/// A constraint as a damped spring, solved implicitly (Catto, "Soft Constraints", 2011):
///     change of impulse = -share (rate + biasRate error) / mobility - (1 - share) impulse
/// The default is rigid, and corrects no error.
struct Compliance {
    double biasRate = 0;
    double share = 1;

    /// For a kick of length `kick` that is followed by a drift of length `step`.
    static Compliance of(double frequency, double dampingRatio, double step, double kick) {
        const double spread = 2 * dampingRatio + step * frequency;
        const double stiffness = kick * frequency * spread;
        return {frequency / spread, stiffness / (1 + stiffness)};
    }
};

/// The settings of one solver pass. The pass before a drift has a bias, which pushes errors out.
/// The relaxing pass after the drift removes the velocity that the bias added.
struct Pass {
    bool relaxing = true;
    double step = 0;        ///< the length of a drift
    double kick = 0;        ///< the span of time whose impulses the rows hold
    double bounceSpeed = 0; ///< the restitution threshold (m/s)
    Compliance contact;
    Compliance sceneryContact;
    double jointBiasRate = 0; ///< joints are rigid
};

/// No overlap or stretch is taken out faster than this (m/s).
inline constexpr double maxPushSpeed = 2;

} // namespace polhode
