#pragma once

#include "physics/core/math.h"

#include <algorithm>
#include <array>

namespace polhode {

/// The nearest points of a node and a face, or of two edges.
struct Proximity {
    std::array<double, 4> weights; ///< of the four nodes; negative on the second side
    Vec3 offset;                   ///< from the second side's point to the first's
    bool interior;                 ///< neither point is on the rim of its face, or at an edge's end
};

/// `reach / whole`, held between 0 and 1.
inline double shareWithin(double reach, double whole) {
    if (reach <= 0) {
        return 0;
    }
    return reach >= whole ? 1 : reach / whole;
}

/// The node is the first of the four.
inline Proximity nodeToFace(const std::array<Vec3, 4>& x) {
    const Vec3 first = x[2] - x[1];
    const Vec3 second = x[3] - x[1];
    const Vec3 to = x[0] - x[1];
    // A point of the face is x[1] + s first + t second.
    const double a = first.squaredNorm();
    const double b = first.dot(second);
    const double c = second.squaredNorm();
    const double d = first.dot(to);
    const double e = second.dot(to);
    const auto at = [&](double s, double t, bool interior) {
        return Proximity{{1, s + t - 1, -s, -t}, to - s * first - t * second, interior};
    };
    const double area = a * c - b * b;
    const double s = c * d - b * e;
    const double t = a * e - b * d;
    constexpr double leastSquaredSine = 1e-12; // a thinner face is taken as its sides
    if (s >= 0 && t >= 0 && s + t <= area && area > leastSquaredSine * a * c) {
        return at(s / area, t / area, true);
    }
    const double across = shareWithin(a - b - d + e, a - 2 * b + c);
    const std::array<Vec2, 3> feet{Vec2(shareWithin(d, a), 0), Vec2(0, shareWithin(e, c)),
                                   Vec2(1 - across, across)};
    const Vec2 foot = std::ranges::min(feet, {}, [&](const Vec2& f) {
        return f.x() * (a * f.x() + 2 * (b * f.y() - d)) + f.y() * (c * f.y() - 2 * e);
    });
    return at(foot.x(), foot.y(), false);
}

inline Proximity edgeToEdge(const std::array<Vec3, 4>& x) {
    const Vec3 first = x[1] - x[0];
    const Vec3 second = x[3] - x[2];
    const Vec3 to = x[2] - x[0];
    const double a = first.squaredNorm();
    const double b = first.dot(second);
    const double c = second.squaredNorm();
    const double d = first.dot(to);
    const double e = second.dot(to);
    constexpr double leastSquaredSine = 1e-8; // of edges that are not parallel
    const double skew = a * c - b * b;
    const bool parallel = skew <= leastSquaredSine * a * c;
    double s = parallel ? 0 : shareWithin(c * d - b * e, skew);
    const double t = shareWithin(b * s - e, c);
    if (t == 0 || t == 1) {
        s = shareWithin(b * t + d, a);
    }
    return {{1 - s, s, t - 1, -t},
            s * first - t * second - to,
            !parallel && s > 0 && s < 1 && t > 0 && t < 1};
}

} // namespace polhode
