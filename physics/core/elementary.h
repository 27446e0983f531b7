#pragma once

#include <cmath>

/// The elementary functions, good to one unit in the last place, with the same bits on every
/// processor. The C library's own are picked by processor, and a battle magnifies their last bit
/// into another winner. tests/reproducible/check fails if one of those is linked.
namespace polhode::math {

struct SinCos {
    double sin;
    double cos;
};

[[gnu::const]] SinCos sinCos(double x);
[[gnu::const]] double sin(double x);
[[gnu::const]] double cos(double x);
[[gnu::const]] double tan(double x);
[[gnu::const]] double asin(double x);
[[gnu::const]] double acos(double x);
[[gnu::const]] double atan(double x);
[[gnu::const]] double sinh(double x);
[[gnu::const]] double cosh(double x);
[[gnu::const]] double tanh(double x);
[[gnu::const]] double exp(double x);
[[gnu::const]] double expm1(double x);
[[gnu::const]] double log(double x);
[[gnu::const]] double log1p(double x);
[[gnu::const]] double log2(double x);
[[gnu::const]] double log10(double x);
[[gnu::const]] double cbrt(double x);
[[gnu::const]] double atan2(double y, double x);
/// Good to 3.5 units in the last place, in a quarter of the time.
[[gnu::const]] double quickAtan2(double y, double x);
[[gnu::const]] double pow(double base, double exponent);

/// A square root is correctly rounded everywhere. As in a vector's norm, the squares must not
/// overflow.
inline double hypot(double x, double y) {
    return std::sqrt(x * x + y * y);
}

} // namespace polhode::math
