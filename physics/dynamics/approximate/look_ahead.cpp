// Conservative advancement (Mirtich 1996): Newton's method on the gap, which never overshoots.
#include "physics/dynamics/approximate/look_ahead.h"

#include "physics/geometry/contact/collide.h"

#include <algorithm>

namespace polhode {
namespace {

/// A graze halves its distance each time, and a blow needs two or three.
constexpr int maxAdvances = 8;

} // namespace

double lookAhead(Encounter& encounter, Manifold& manifold) {
    const auto examine = [&] {
        collide(*encounter.a, encounter.placeA, *encounter.b, encounter.placeB, encounter.margin,
                manifold, encounter.precision);
    };
    examine();
    double time = 0;
    for (int i = 0; i < maxAdvances && !manifold.empty(); ++i) {
        const ContactPoint nearest = std::ranges::min(manifold.points(), {}, &ContactPoint::gap);
        const double closing = -nearest.normal.dot(encounter.velocity);
        if (nearest.gap <= encounter.tolerance ||
            nearest.gap >= closing * (horizonFactor * encounter.duration - time)) {
            break;
        }
        const double wait = (nearest.gap - encounter.tolerance / 2) / closing;
        encounter.placeA.position += wait * encounter.velocity;
        time += wait;
        examine();
    }
    return time;
}

} // namespace polhode
