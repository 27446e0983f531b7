// With e = u / (a w), the disc gives a force f mu N and a torque m mu N a, where f and m are
// complete elliptic integrals of modulus min(e, 1 / e). The dissipation is D = f e + m, and the
// tangent ellipsoid has semi-axes sqrt(f D / e) and sqrt(m D).
#include "physics/dynamics/solver/patch_friction.h"

#include "physics/core/math.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace polhode {
namespace {

/// Linear interpolation in the squared modulus is then good to 1e-5, and far better near 0.
constexpr int patchIntervals = 512;

using PatchTable = std::array<FrictionAxes, patchIntervals + 1>;

/// The complete elliptic integrals K and E, by Gauss's arithmetic-geometric mean. K is infinite at
/// a modulus of 1, where every use multiplies it by zero, so it is given as 0.
std::array<double, 2> ellipticIntegrals(double modulus) {
    if (modulus >= 1) {
        return {0, 1};
    }
    constexpr int rounds = 8; // each doubles the digits
    double a = 1;
    double b = std::sqrt(1 - square(modulus));
    double deficit = square(modulus) / 2;
    for (int n = 0; n < rounds; ++n) {
        deficit += (1 << n) * square((a - b) / 2);
        std::tie(a, b) = std::pair((a + b) / 2, std::sqrt(a * b));
    }
    const double first = pi / (2 * a);
    return {first, first * (1 - deficit)};
}

FrictionAxes tangentEllipsoid(double e) {
    const auto [first, second] = ellipticIntegrals(std::min(e, 1 / e));
    const double e2 = e * e;
    const double f = e < 1 ? 4 * ((e2 + 1) * second + (e2 - 1) * first) / (3 * pi * e)
                           : 4 * ((e2 + 1) * second - (e2 - 1) * first) / (3 * pi);
    const double m =
        e < 1 ? 4 * ((4 - 2 * e2) * second + (e2 - 1) * first) / (9 * pi)
              : 4 * e * ((4 - 2 * e2) * second + (2 * e2 - 5 + 3 / e2) * first) / (9 * pi);
    const double dissipation = f * e + m;
    return {std::sqrt(f * dissipation / e), std::sqrt(m * dissipation)};
}

PatchTable tabulatePatch(bool mostlySliding) {
    PatchTable table;
    table[0] = mostlySliding ? FrictionAxes{1, 0.5} : FrictionAxes{std::sqrt(2.0 / 3), 2.0 / 3};
    for (int i = 1; i <= patchIntervals; ++i) {
        const double modulus = std::sqrt(static_cast<double>(i) / patchIntervals);
        table[i] = tangentEllipsoid(mostlySliding ? 1 / modulus : modulus);
    }
    return table;
}

} // namespace

FrictionAxes patchFriction(double speed, double rimSpeed) {
    static const std::array tables{tabulatePatch(false), tabulatePatch(true)};
    const double modulus = std::min(speed, rimSpeed) / std::max(speed, rimSpeed);
    if (!(modulus <= 1)) {
        return {};
    }
    const PatchTable& table = tables[speed > rimSpeed ? 1 : 0];
    const double place = square(modulus) * patchIntervals;
    const int i = std::min(static_cast<int>(place), patchIntervals - 1);
    const double share = place - i;
    return {table[i].sliding + share * (table[i + 1].sliding - table[i].sliding),
            table[i].drilling + share * (table[i + 1].drilling - table[i].drilling)};
}

} // namespace polhode
