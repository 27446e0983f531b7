#include "ui/kit/fit_report.h"

#include "ui/kit/shown_text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace polhode::ui {

namespace {

QString parameterUnit(const FitParameter& parameter, const QString& across, const QString& value) {
    if (parameter.name == "phase") {
        return "rad";
    }
    if (parameter.valuePower < 0) {
        return unitPer({}, (value + ' ' + across).trimmed());
    }
    QString unit =
        parameter.valuePower > 0 ? value : QString(parameter.name == "omega" ? "rad" : "");
    for (int power = parameter.timePower; power < 0; ++power) {
        unit = unitPer(unit, across);
    }
    return unit;
}

QString parameterName(FitModel model, const std::string& name) {
    if (model != FitModel::SpinDecay) {
        return QString::fromStdString(name);
    }
    if (name == "w0") {
        return FitReport::tr("starting spin ω₀");
    }
    if (name == "a") {
        return FitReport::tr("tip friction a");
    }
    return name == "b" ? FitReport::tr("viscous b") : FitReport::tr("air c");
}

QString verdictOn(const Fit& fit) {
    /// Shares that are less certain than this say nothing.
    constexpr double mostShareError = 0.25;
    if (!fit.suitsData) {
        return FitReport::tr("This model does not suit the data: the points stray from it in long "
                             "runs. Try another, or a range with no hits in it.");
    }
    if (!fit.losses) {
        return {};
    }
    const LossShares& errors = fit.lossErrors;
    if (std::max({errors.friction, errors.viscous, errors.air}) > mostShareError) {
        return FitReport::tr(
            "This range cannot tell tip friction, viscous drag and air apart. Fit a longer one.");
    }
    const auto percent = [](double share, double error) {
        const int whole = qRound(100 * share);
        return qRound(100 * error) > 0 ? QString("%1 ± %2").arg(whole).arg(qRound(100 * error))
                                       : QString::number(whole);
    };
    return FitReport::tr("Of the energy lost, tip friction took %1%, viscous drag %2% and air %3%.")
        .arg(percent(fit.losses->friction, errors.friction),
             percent(fit.losses->viscous, errors.viscous), percent(fit.losses->air, errors.air));
}

QString withErrorIn(double si, double error, const Unit& unit) {
    return (valueWithError(unit.fromSi(si), unit.fromSi(error)) + ' ' + unitText(unit)).trimmed();
}

/// Whether the points lie on the curve but for the rounding of arithmetic.
bool isExactFit(const Fit& fit) {
    /// No measurement fixes a number this closely.
    constexpr double roundingShare = 1e-12;
    return fit.rms == 0 || std::ranges::any_of(fit.parameters, [](const FitParameter& each) {
               return each.error > 0 && each.error < roundingShare * std::abs(each.value);
           });
}

/// Of an exact fit: with no error, and with 0 for a value that is itself only rounding.
FitParameter withoutRounding(FitParameter parameter) {
    /// Rounding is not random, so it can move a value by many standard errors.
    constexpr double roundingErrors = 1000;
    if (std::isfinite(parameter.error)) {
        if (std::abs(parameter.value) < roundingErrors * parameter.error) {
            parameter.value = 0;
        }
        parameter.error = 0;
    }
    return parameter;
}

QString roundedIn(double si, const Unit& unit, int digits) {
    return (QString::number(unit.fromSi(si), 'g', digits) + ' ' + unitText(unit)).trimmed();
}

} // namespace

FitReport::FitReport(const Fit& fit, const Unit& across, const Unit& value)
    : verdict_(verdictOn(fit)) {
    const bool exact = isExactFit(fit);
    for (const FitParameter& found : fit.parameters) {
        const FitParameter parameter = exact ? withoutRounding(found) : found;
        const double factor = std::pow(value.fromSi(1), parameter.valuePower) *
                              std::pow(across.fromSi(1), parameter.timePower);
        const QString number = valueWithError(parameter.value * factor, parameter.error * factor);
        const QString unit = parameterUnit(parameter, unitText(across), unitText(value));
        const QString text = (number + ' ' + unit).trimmed();
        rows_.push_back({parameterName(fit.model, parameter.name),
                         std::isfinite(parameter.error) ? text : tr("%1, undetermined").arg(text)});
    }
    if (const std::optional<FitParameter> period = fit.period()) {
        rows_.push_back({tr("period"), withErrorIn(period->value, period->error, across)});
    }
    if (fit.halfLife) {
        rows_.push_back({tr("half-life"), withErrorIn(*fit.halfLife, fit.halfLifeError, across)});
    }
    if (fit.stopTime) {
        rows_.push_back({tr("stops after"), roundedIn(*fit.stopTime, across, 5)});
    } else if (fit.model == FitModel::SpinDecay) {
        rows_.push_back({tr("stops after"), tr("never, by this fit")});
    }
    rows_.push_back({tr("rms residual"), roundedIn(exact ? 0 : fit.rms, value, 3)});
    rows_.push_back(
        {tr("glitches"), tr("%1 of %2 points set aside").arg(fit.outliers.size()).arg(fit.points)});
}

QString FitReport::nameOf(FitModel model) {
    const QStringList names{tr("Spin decay"), tr("Exponential"), tr("Line"), tr("Parabola"),
                            tr("Damped sine")};
    return names[static_cast<int>(model)];
}

QString FitReport::equationOf(FitModel model) {
    const QStringList equations{
        tr("dω/dt = −(a + b ω + c ω²)"), tr("amplitude exp(−rate (x − start)) + offset"),
        tr("slope x + intercept"), tr("a x² + b x + c"),
        tr("amplitude exp(−rate (x − start)) cos(omega (x − start) + phase) + offset")};
    return equations[static_cast<int>(model)];
}

} // namespace polhode::ui
