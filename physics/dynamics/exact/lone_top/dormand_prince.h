#pragma once

#include <Eigen/Core>

namespace polhode {

/// One step of Dormand and Prince's fifth-order Runge-Kutta method (1980).
template <class Vector>
struct RungeKuttaStep {
    Vector end;
    Vector endRate; ///< which starts the next step
    Vector error;   ///< of the embedded fourth-order result, so an overestimate
};

template <class Vector, class Rate>
RungeKuttaStep<Vector> dormandPrince(const Vector& y, const Vector& k1, double h, Rate&& rate) {
    const Vector k2 = rate(y + h * (1. / 5) * k1);
    const Vector k3 = rate(y + h * (3. / 40 * k1 + 9. / 40 * k2));
    const Vector k4 = rate(y + h * (44. / 45 * k1 - 56. / 15 * k2 + 32. / 9 * k3));
    const Vector k5 = rate(
        y + h * (19372. / 6561 * k1 - 25360. / 2187 * k2 + 64448. / 6561 * k3 - 212. / 729 * k4));
    const Vector k6 = rate(y + h * (9017. / 3168 * k1 - 355. / 33 * k2 + 46732. / 5247 * k3 +
                                    49. / 176 * k4 - 5103. / 18656 * k5));
    const Vector end = y + h * (35. / 384 * k1 + 500. / 1113 * k3 + 125. / 192 * k4 -
                                2187. / 6784 * k5 + 11. / 84 * k6);
    const Vector k7 = rate(end);
    return {end, k7,
            h * (71. / 57600 * k1 - 71. / 16695 * k3 + 71. / 1920 * k4 - 17253. / 339200 * k5 +
                 22. / 525 * k6 - 1. / 40 * k7)};
}

} // namespace polhode
