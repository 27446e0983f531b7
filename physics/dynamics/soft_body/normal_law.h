#pragma once

#include "physics/core/math.h"

#include <algorithm>

namespace polhode {

/// How a constraint's impulse follows from its rate, in one kick. It is the greater of two:
///     the least that keeps rate + slack >= 0
///     that at which rate + compliance impulse = target, up to `mostPush`
/// and is held between `lower` and `upper`.
struct NormalLaw {
    double slack = 0;  ///< m/s
    double target = 0; ///< m/s
    double compliance = 0;
    double mostPush = 0;
    double lower = 0;
    double upper = infinity;

    struct Response {
        double impulse;
        double slope; ///< minus its derivative by the rate
    };

    /// The next impulse, from the present one and its rate. With the constraint's effective mass
    /// for `stiffness` that is a step of Gauss-Seidel, and with any it has the same fixed point.
    Response respond(double impulse, double rate, double stiffness) const {
        const double share = 1 / (1 + stiffness * compliance);
        Response next{share * (impulse - stiffness * (rate - target)), share * stiffness};
        if (next.impulse > mostPush) {
            next = {mostPush, 0};
        }
        if (const double stopping = impulse - stiffness * (rate + slack); stopping > next.impulse) {
            next = {stopping, stiffness};
        }
        if (next.impulse <= lower || next.impulse >= upper) {
            next = {std::clamp(next.impulse, lower, upper), 0};
        }
        return next;
    }
};

} // namespace polhode
