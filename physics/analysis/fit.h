#pragma once

#include "physics/core/math.h"
#include "physics/core/series.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace polhode {

/// With s = t - `Fit::start`:
/// - `SpinDecay`: dw/dt = -(a + b |w| + c w^2) sign(w) from `w0`, until it stops; a, b, c >= 0
/// - `Exponential`: amplitude exp(-rate s) + offset
/// - `Line`: slope t + intercept
/// - `Parabola`: a t^2 + b t + c
/// - `DampedSine`: amplitude exp(-rate s) cos(omega s + phase) + offset
enum class FitModel { SpinDecay, Exponential, Line, Parabola, DampedSine };

std::span<const FitModel> fitModels();
/// "spin-decay"
std::string_view keyOf(FitModel model);

struct FitParameter {
    std::string name;
    double value = 0;
    double error = 0; ///< standard; infinite if the data does not fix it
    /// Its unit is that of the values to one power, times that of time to another.
    int valuePower = 0;
    int timePower = 0;
};

/// Of the kinetic energy that a spin loses over the fitted range. They sum to 1.
struct LossShares {
    double friction = 0; ///< by a: a constant torque, as at a dry tip
    double viscous = 0;  ///< by b
    double air = 0;      ///< by c
};

struct Fit {
    FitModel model = FitModel::SpinDecay;
    double start = 0; ///< the time of the first point
    std::vector<FitParameter> parameters;
    Eigen::MatrixXd covariance;        ///< of those
    std::size_t points = 0;            ///< outliers included
    std::vector<std::size_t> outliers; ///< indices of the points that were set aside, in order
    double rms = 0;                    ///< of the others

    /// From the first point, and absent if never reached or if the model has none.
    std::optional<double> halfLife;
    std::optional<double> stopTime;
    std::optional<LossShares> losses; ///< of a spin that decays

    /// The standard errors of those, to first order. They are infinite if the data leaves any
    /// parameter free.
    double halfLifeError = 0;
    LossShares lossErrors;
    /// False if the points stray from the curve in long runs, and by enough to see. The errors then
    /// mean little.
    bool suitsData = true;
    /// The parameters' values, but with a polynomial in s: in t, a late start would cost digits.
    std::vector<double> aboutStart;

    /// Of a sine: 2 pi / omega, with its standard error.
    std::optional<FitParameter> period() const;

    /// The fitted curve.
    double operator()(double time) const;
};

enum class Glitches { SetAside, Keep };

/// Least squares, with starting values found from the data, which must be in order of time (see
/// `within`). Throws `InputError` if there are too few points.
Fit fitCurve(const Series& data, FitModel model, Glitches glitches = Glitches::SetAside);

} // namespace polhode
