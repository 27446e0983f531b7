#include "physics/dynamics/exact/impacts/recoil.h"

#include "physics/core/random.h"
#include "physics/dynamics/model/tolerances.h"

namespace polhode {
namespace {

/// Layers that lean on each other count as closing this fast (m/s), so they keep hitting.
constexpr double leastBladeApproach = 0.01;

/// The relative motion of two layers, averaged over their touching points.
struct Glance {
    double closing = 0;
    Vec3 slip = Vec3::Zero();

    /// The tangent of the angle by which blades turn the normal.
    double slope(double attack) const {
        const double v = std::max(closing, leastBladeApproach);
        const double s = slip.norm();
        return attack * std::sqrt(v * s) / (v + s);
    }
};

Glance glanceOf(const Contact& contact) {
    Glance glance{-infinity};
    const auto count = static_cast<double>(contact.closedPoints().count());
    for (const ContactPoint& point : contact.now().points()) {
        if (point.gap <= closedGap) {
            const Vec3 relative = contact.velocityAt(point.position);
            glance.closing = std::max(glance.closing, -relative.dot(point.normal));
            glance.slip += perpendicularPart(relative, point.normal) / count;
        }
    }
    return glance;
}

/// Log-normal, with the blades' attack as its mean and their spread as its deviation.
double drawAttack(const Blades& blades, Random& random) {
    if (blades.attack <= 0) {
        return 0;
    }
    const double variance = math::log1p(square(blades.spread / blades.attack));
    return blades.attack * math::exp(std::sqrt(variance) * random.normal() - variance / 2);
}

} // namespace

double bladeClosingSpeed(const Contact& contact) {
    const Glance glance = glanceOf(contact);
    if (glance.closing < -restingRate) {
        return -infinity;
    }
    const double slope =
        glance.slope(contact.pieceA().blades->attack + contact.pieceB().blades->attack);
    return (glance.closing + slope * glance.slip.norm()) / std::sqrt(1 + square(slope));
}

void turnNormalsByBlades(Contact& contact, const Island& island) {
    // Keyed by the tick and not the time, so that a look between two ticks sees the same hit.
    // Tops are counted among themselves, so that other bodies change no draw.
    const auto firstTop = std::ssize(island.model->scene->bodies);
    Random random{island.world().seed, island.tick, contact.a->index - firstTop,
                  contact.b->index - firstTop, contact.recoils++};
    const double first = drawAttack(*contact.pieceA().blades, random);
    const Glance glance = glanceOf(contact);
    const double slope = glance.slope(first + drawAttack(*contact.pieceB().blades, random));
    for (ContactPoint& point : contact.now().points()) {
        const Vec3 along = perpendicularPart(glance.slip, point.normal).normalized();
        point.normal = (point.normal - slope * along).normalized();
    }
    contact.adoptManifold();
}

} // namespace polhode
