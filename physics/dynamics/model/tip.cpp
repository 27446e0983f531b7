#include "physics/dynamics/model/tip.h"

#include <algorithm>
#include <array>

namespace polhode {
namespace {

/// Rubber's, since a stiffer material hardly gives.
constexpr double tipPoissonRatio = 0.5;
/// The crown's circles, as shares of the tip's radius.
constexpr std::array crownShares{0.0, 0.2, 0.4, 0.55, 0.7, 0.85, 1.0};
/// A lower crown (m) could not be told from a flat face.
constexpr double lowestCrown = 5 * seamTolerance;

/// The tilt that puts the centre of pressure at this share of the radius, in units of the tilt at
/// which the far side lifts.
double tiltToPressAt(double share) {
    return share <= 1.0 / 3 ? 3 * share : square(2 / (3 * (1 - share)));
}

} // namespace

TipModel tipOf(const Top& top, double gravity) {
    const Driver& driver = top.driver;
    const double a = tipRadius(driver);
    if (driver.tip != Tip::Flat) {
        return {{driver.tip == Tip::Ball ? Ring{a, 0, a} : Ring{}}, driver.patchRadius};
    }
    TipModel rigid{{{0, a}}, driver.patchRadius};
    if (!driver.modulus) {
        return rigid;
    }
    const MassProperties whole = massProperties(top);
    const double contactModulus = *driver.modulus / (1 - square(tipPoissonRatio));
    const double liftingTilt = whole.mass * gravity / (4 * contactModulus * square(a));
    // A top with its centre of mass at h tilts by about a / h. There the whole of a soft face
    // touches, and a stiffer one's patch is smaller by Hertz's cube root.
    const double touching = a * math::cbrt(std::min(1.0, liftingTilt * whole.center.z() / a));
    TipModel tip{{Ring{}}, std::max(driver.patchRadius, touching)};
    for (std::size_t i = 1; i < crownShares.size(); ++i) {
        const Ring last = tip.rings.back();
        const double radius = a * crownShares[i];
        const double slope = liftingTilt * tiltToPressAt((crownShares[i - 1] + crownShares[i]) / 2);
        const double z = last.z + slope * (radius - last.radius);
        // The driver's taper takes over where the crown would be the steeper.
        if (z + slope * (driver.part.radius - radius) >= driver.part.height) {
            return tip;
        }
        tip.rings.push_back({z, radius});
    }
    return tip.rings.back().z < lowestCrown ? rigid : tip;
}

} // namespace polhode
