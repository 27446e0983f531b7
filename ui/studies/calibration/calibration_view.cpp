#include "ui/studies/calibration/calibration_view.h"

#include "physics/run/channels.h"
#include "ui/document/colors.h"
#include "ui/kit/plot/figure_plot.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"
#include "ui/studies/study_table.h"

#include <QHeaderView>
#include <QLabel>
#include <QTableWidget>
#include <QVBoxLayout>

#include <algorithm>
#include <cmath>

namespace polhode::ui {

CalibrationView::CalibrationView(const Document& document)
    : document_(document), plot_(new FigurePlot), estimates_(new QTableWidget(0, 3)),
      misfit_(plainLabel()), warnings_(plainLabel()) {
    plot_->setAccessibleName(tr("Tuned curve"));
    plot_->setToolTip(tr("The best run so far, over the measured points"));
    styleStudyTable(*estimates_);
    estimates_->setObjectName("calibrate-estimates");
    estimates_->setAccessibleName(tr("Tuned values"));
    estimates_->setToolTip(tr("Each property before and after, with its standard error"));
    estimates_->setSelectionMode(QAbstractItemView::NoSelection);
    estimates_->setTextElideMode(Qt::ElideLeft);
    estimates_->setHorizontalHeaderLabels({tr("Property"), tr("Was"), tr("Tuned")});
    estimates_->horizontalHeader()->setSectionsClickable(false);
    estimates_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    estimates_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    misfit_->setObjectName("calibrate-misfit");
    warnings_->setObjectName("calibrate-warnings");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(estimates_);
    for (QLabel* label : {warnings_, misfit_}) {
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        column->addWidget(label);
    }
    column->addWidget(plot_, 1);
}

void CalibrationView::display(const CalibrationStudy& study) {
    const Unit unit = document_.units().unitFor(
        quantityOf(study.scene, study.plan.targets.front().channel)->dimension);
    showCurves(study, unit);
    estimates_->setVisible(study.best.has_value());
    misfit_->setVisible(study.best.has_value());
    warnings_->setVisible(study.best && !study.best->warnings.empty());
    if (!study.best) {
        return;
    }
    const Calibration& best = *study.best;
    showEstimates(study, best);
    misfit_->setText(tr("Off by %1 %2 rms over %3 points; %4 set aside as glitches.")
                         .arg(QString::number(unit.fromSi(best.rms), 'g', 3), unitText(unit))
                         .arg(study.plan.pointCount() - best.outliers.size())
                         .arg(best.outliers.size()));
    QStringList sentences;
    for (const std::string& warning : best.warnings) {
        sentences.append(QString::fromStdString(warning));
    }
    warnings_->setText(sentences.join('\n'));
    tint(*warnings_, errorColor(*this));
}

void CalibrationView::showCurves(const CalibrationStudy& study, const Unit& unit) {
    using enum PlotTrace::Style;
    const double perSi = unit.fromSi(1);
    const double offset = study.best && study.best->offset ? study.best->offset->value : 0;
    std::vector<PlotTrace> traces;
    PlotTrace glitches{tr("set aside"), errorColor(*this), Crosses};
    QStringList channels;
    std::size_t first = 0;
    for (qsizetype t = 0; t < study.dataNames.size();
         first += study.plan.targets[t++].data.size()) {
        const auto& [channel, recorded] = study.plan.targets[t];
        if (quantityOf(study.scene, channel)->dimension != unit.dimension) {
            continue;
        }
        channels << QString::fromStdString(channelName(study.scene, channel));
        PlotTrace measured{study.dataNames[t], mutedColor(*this), Dots};
        PlotTrace tuned{study.dataNames.size() == 1 ? tr("tuned") : channels.last(),
                        t == 0 ? colorOf(study.scene, channel.subject) : paletteColor(t + 1), Line};
        for (std::size_t i = 0; i < recorded.size(); ++i) {
            const double time = recorded.x[i] + offset;
            const bool aside =
                study.best && std::ranges::binary_search(study.best->outliers, first + i);
            (aside ? glitches : measured).points.emplace_back(time, recorded.y[i] * perSi);
            if (study.best && first + i < study.best->curve.size()) {
                tuned.points.emplace_back(time, study.best->curve[first + i] * perSi);
            }
        }
        traces.push_back(std::move(measured));
        traces.push_back(std::move(tuned));
    }
    traces.push_back(std::move(glitches));
    std::erase_if(traces, [](const PlotTrace& trace) { return trace.points.empty(); });
    PlotFigure figure{tr("Time (s)"), headingWithUnit(channels.join(", "), unit)};
    figure.traces = std::move(traces);
    plot_->display(std::move(figure));
}

void CalibrationView::showEstimates(const CalibrationStudy& study, const Calibration& best) {
    // Standard errors are computed only at the end of the search.
    const bool assessed = best.converged || !best.warnings.empty();
    estimates_->setRowCount(0);
    const auto addRow = [&](const QString& title, double was, const Estimate& estimate,
                            const Unit& unit) {
        const int row = estimates_->rowCount();
        estimates_->insertRow(row);
        const QStringList cells{title, numberText(was, unit, false),
                                assessed ? estimateText(estimate, unit)
                                         : textWithUnit(estimate.value, unit)};
        for (int column = 0; column < cells.size(); ++column) {
            auto* cell = new QTableWidgetItem(cells[column]);
            cell->setToolTip(plainToolTip(cells[column]));
            estimates_->setItem(row, column, cell);
        }
    };
    for (std::size_t i = 0; i < best.estimates.size(); ++i) {
        const LabelledNumber& number = study.numbers[i];
        addRow(titleOf(study.scene, number), valueOf(study.scene, number).value_or(0),
               best.estimates[i], unitOf(document_, number));
    }
    if (best.offset) {
        addRow(tr("Time offset"), 0, *best.offset, siUnit(Dimension::Time));
    }
    estimates_->setFixedHeight(estimates_->horizontalHeader()->sizeHint().height() +
                               estimates_->verticalHeader()->length());
}

QString estimateText(const Estimate& estimate, const Unit& unit) {
    if (estimate.atBound) {
        return CalibrationView::tr("%1, at a bound").arg(textWithUnit(estimate.value, unit));
    }
    if (!std::isfinite(estimate.error)) {
        return CalibrationView::tr("%1, not fixed").arg(textWithUnit(estimate.value, unit));
    }
    if (estimate.error <= 0) {
        return textWithUnit(estimate.value, unit);
    }
    return (valueWithError(unit.fromSi(estimate.value), unit.fromSi(estimate.error)) + ' ' +
            unitText(unit))
        .trimmed();
}

} // namespace polhode::ui
