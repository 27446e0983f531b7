#include "ui/charts/fit/fit_report.h"

#include "ui/charts/instrument/readout.h"
#include "ui/document/display_units.h"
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

/// Whether the error of some term alone would move its share by more than a tenth of the whole.
bool sharesAreRough(const Fit& fit) {
    const std::array shares{fit.losses->friction, fit.losses->viscous, fit.losses->air};
    for (std::size_t term = 0; term < shares.size(); ++term) {
        const FitParameter& parameter = fit.parameters[term + 1];
        if (!std::isfinite(parameter.error) ||
            shares[term] * parameter.error > 0.1 * parameter.value) {
            return true;
        }
    }
    return false;
}

QString roundedIn(double si, const Unit& unit, int digits) {
    return (QString::number(unit.fromSi(si), 'g', digits) + ' ' + unitText(unit)).trimmed();
}

} // namespace

FitReport::FitReport(const Fit& fit, const Unit& across, const Unit& value) {
    if (fit.losses) {
        const auto percent = [](double share) { return qRound(100 * share); };
        losses_ = tr("Of the energy lost, tip friction took %1%, viscous drag %2% and air %3%.")
                      .arg(percent(fit.losses->friction))
                      .arg(percent(fit.losses->viscous))
                      .arg(percent(fit.losses->air));
        if (sharesAreRough(fit)) {
            losses_ += ' ' + tr("These shares are rough: fit a longer range.");
        }
    }
    for (const FitParameter& parameter : fit.parameters) {
        const double factor = std::pow(value.fromSi(1), parameter.valuePower) *
                              std::pow(across.fromSi(1), parameter.timePower);
        const QString number = valueWithError(parameter.value * factor, parameter.error * factor);
        const QString unit = parameterUnit(parameter, unitText(across), unitText(value));
        const QString text = (number + ' ' + unit).trimmed();
        rows_.push_back({parameterName(fit.model, parameter.name),
                         std::isfinite(parameter.error) ? text : tr("%1, undetermined").arg(text)});
    }
    if (fit.halfLife) {
        rows_.push_back({tr("half-life"), roundedIn(*fit.halfLife, across, 5)});
    }
    if (fit.stopTime) {
        rows_.push_back({tr("stops after"), roundedIn(*fit.stopTime, across, 5)});
    } else if (fit.model == FitModel::SpinDecay) {
        rows_.push_back({tr("stops after"), tr("never, by this fit")});
    }
    rows_.push_back({tr("rms residual"), roundedIn(fit.rms, value, 3)});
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
