#include "ui/studies/sweep/sweep_fit.h"

#include "physics/core/error.h"
#include "ui/document/display_units.h"
#include "ui/kit/entry.h"
#include "ui/kit/fit_report.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>

#include <cmath>

namespace polhode::ui {

namespace {

constexpr std::array sweepFitModels{FitModel::Line, FitModel::Parabola, FitModel::Exponential,
                                    FitModel::DampedSine};

/// More reports than these would push the table out of sight.
constexpr std::size_t mostFittedTraces = 6;
constexpr int fittedCurvePoints = 200;

Series seriesOfTrace(const PlotTrace& trace, const Unit& across, const Unit& up) {
    Series data;
    for (const QPointF& point : trace.points) {
        if (std::isfinite(point.x()) && std::isfinite(point.y())) {
            data.add(point.x() / across.fromSi(1), point.y() / up.fromSi(1));
        }
    }
    return within(data, -infinity, infinity);
}

} // namespace

SweepFit::SweepFit(const DisplayUnits& units)
    : units_(units), model_(new QComboBox), result_(new Entry([this](const QString& text) {
          formula_ = text.trimmed().toStdString();
          return true;
      })),
      report_(plainLabel()) {
    model_->setObjectName("sweep-fit");
    model_->setAccessibleName(tr("Model to fit"));
    model_->setToolTip(tr("Fit a model to the chart"));
    model_->addItem(tr("No fit"));
    for (const FitModel each : sweepFitModels) {
        model_->addItem(FitReport::nameOf(each), QString::fromUtf8(keyOf(each)));
        model_->setItemData(model_->count() - 1, FitReport::equationOf(each), Qt::ToolTipRole);
    }
    result_->setObjectName("sweep-result");
    result_->setAccessibleName(tr("Result of the fit"));
    result_->setEmptyText(tr("Result, such as g = 4*pi^2/slope"));
    result_->setToolTip(tr("A formula of the fit's parameters, which is given with its error"));
    report_->setObjectName("sweep-report");
    report_->setWordWrap(true);
    report_->setTextInteractionFlags(Qt::TextSelectableByMouse);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(3);
    grid->addWidget(model_, 0, 0);
    grid->addWidget(result_, 0, 1);
    grid->addWidget(report_, 1, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    connect(model_, &QComboBox::activated, this, &SweepFit::changed);
    connect(result_, &Entry::settled, this, &SweepFit::changed);
}

std::optional<FitModel> SweepFit::model() const {
    const int index = model_->currentIndex();
    return index > 0 ? std::optional(sweepFitModels.at(static_cast<std::size_t>(index) - 1))
                     : std::nullopt;
}

void SweepFit::fitTo(PlotFigure& figure, const Unit& across, const Unit& up) {
    const std::optional<FitModel> chosen = model();
    result_->setEnabled(chosen.has_value());
    result_->showValue(QString::fromStdString(formula_));
    results_.clear();
    QStringList lines;
    const std::size_t count = chosen ? std::min(figure.traces.size(), mostFittedTraces) : 0;
    for (std::size_t i = 0; chosen && i < count; ++i) {
        const Series points = seriesOfTrace(figure.traces[i], across, up);
        const QString heading =
            figure.traces[i].name.isEmpty() ? QString() : figure.traces[i].name + ": ";
        try {
            const Fit fit = fitCurve(points, *chosen, Glitches::Keep);
            PlotTrace curve{{}, figure.traces[i].color};
            for (int k = 0; k <= fittedCurvePoints; ++k) {
                const double x =
                    std::lerp(points.x.front(), points.x.back(), k / double{fittedCurvePoints});
                curve.points.emplace_back(x * across.fromSi(1), fit(x) * up.fromSi(1));
            }
            figure.traces[i].style = PlotTrace::Style::Points;
            figure.traces.push_back(std::move(curve));
            lines << heading + reportOn(fit, across, up);
        } catch (const InputError& error) {
            lines << heading + tr("No fit: %1.").arg(QString::fromStdString(error.cause()));
        }
    }
    report_->setText(lines.join('\n'));
    report_->setVisible(!lines.isEmpty());
}

void SweepFit::dropReport() {
    results_.clear();
    report_->hide();
}

QString SweepFit::reportOn(const Fit& fit, const Unit& across, const Unit& up) {
    const FitReport report(fit, across, up);
    QStringList parts;
    for (const FitReport::Row& row :
         report.rows().first(std::ssize(fit.parameters) + (fit.period() ? 1 : 0))) {
        parts << row.name + " = " + row.value;
    }
    QString text = parts.join(", ");
    if (formula_.empty()) {
        return text;
    }
    try {
        const FitResult& result = results_.emplace_back(
            resultOf(Calculation::from(formula_), fit, across.dimension, up.dimension));
        const Unit unit = units_.unitFor(result.dimension);
        return text + QString("\n%1 = %2 %3")
                          .arg(QString::fromStdString(result.name),
                               valueWithError(result.value * unit.fromSi(1),
                                              result.error * unit.fromSi(1)),
                               unitText(unit));
    } catch (const InputError& error) {
        return text + '\n' + tr("No result: %1").arg(QString::fromStdString(error.cause()));
    }
}

Json SweepFit::stored() const {
    const std::optional<FitModel> chosen = model();
    return chosen ? Json{{"model", keyOf(*chosen)}, {"result", formula_}} : Json();
}

void SweepFit::restore(const Json& json) {
    const std::string key = json.is_null() ? "" : json.at("model");
    model_->setCurrentIndex(std::max(0, model_->findData(QString::fromStdString(key))));
    formula_ = json.is_null() ? "" : json.at("result");
}

} // namespace polhode::ui
