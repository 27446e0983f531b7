#include "physics/core/elementary.h"

#include <sleef.h>

// SLEEF's "cinz" functions are its deterministic ones that use no fused multiply-add.

namespace polhode::math {

SinCos sinCos(double x) {
    // Most angles are the turn of one step. Up to this one, the first term that Taylor's series
    // leaves out is below 3e-18 of the result.
    constexpr double smallAngle = 0.1;
    if (std::abs(x) > smallAngle) {
        const auto both = Sleef_cinz_sincosd1_u10purec(x);
        return {both.x, both.y};
    }
    const double s = x * x;
    const double fourth = s * s;
    const double sine = (1.0 / 6 - s * (1.0 / 120)) + fourth * (1.0 / 5040 - s * (1.0 / 362880));
    const double cosine =
        (1.0 / 24 - s * (1.0 / 720)) + fourth * (1.0 / 40320 - s * (1.0 / 3628800));
    return {x - x * s * sine, 1 - (s / 2 - fourth * cosine)};
}

double sin(double x) {
    return Sleef_cinz_sind1_u10purec(x);
}

double cos(double x) {
    return Sleef_cinz_cosd1_u10purec(x);
}

double tan(double x) {
    return Sleef_cinz_tand1_u10purec(x);
}

double asin(double x) {
    return Sleef_cinz_asind1_u10purec(x);
}

double acos(double x) {
    return Sleef_cinz_acosd1_u10purec(x);
}

double atan(double x) {
    return Sleef_cinz_atand1_u10purec(x);
}

double sinh(double x) {
    return Sleef_cinz_sinhd1_u10purec(x);
}

double cosh(double x) {
    return Sleef_cinz_coshd1_u10purec(x);
}

double tanh(double x) {
    return Sleef_cinz_tanhd1_u10purec(x);
}

double exp(double x) {
    return Sleef_cinz_expd1_u10purec(x);
}

double expm1(double x) {
    return Sleef_cinz_expm1d1_u10purec(x);
}

double log(double x) {
    return Sleef_cinz_logd1_u10purec(x);
}

double log1p(double x) {
    return Sleef_cinz_log1pd1_u10purec(x);
}

double log2(double x) {
    return Sleef_cinz_log2d1_u10purec(x);
}

double log10(double x) {
    return Sleef_cinz_log10d1_u10purec(x);
}

double cbrt(double x) {
    return Sleef_cinz_cbrtd1_u10purec(x);
}

double atan2(double y, double x) {
    return Sleef_cinz_atan2d1_u10purec(y, x);
}

double quickAtan2(double y, double x) {
    return Sleef_cinz_atan2d1_u35purec(y, x);
}

double pow(double base, double exponent) {
    return Sleef_cinz_powd1_u10purec(base, exponent);
}

} // namespace polhode::math
