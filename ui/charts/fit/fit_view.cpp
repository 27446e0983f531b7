#include "ui/charts/fit/fit_view.h"

#include "ui/charts/plot/plot.h"
#include "ui/kit/described.h"
#include "ui/kit/fit_report.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"

#include <QFormLayout>
#include <QLabel>
#include <QVBoxLayout>

namespace polhode::ui {

namespace {

QLabel* resultLabel(const QString& text, bool wraps) {
    QLabel* label = plainLabel(text);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setWordWrap(wraps);
    return label;
}

} // namespace

FitView::FitView()
    : summary_(resultLabel({}, true)), rows_(new QFormLayout),
      plot_(described(
          new Plot, "fit-residuals", tr("Residuals"),
          tr("The points less the fit. A pattern means that the model misses something"))),
      scope_(resultLabel({}, true)) {
    QFont bold = font();
    bold.setBold(true);
    summary_->setObjectName("fit-summary");
    summary_->setFont(bold);
    rows_->setVerticalSpacing(1);
    plot_->setFixedHeight(7 * fontMetrics().height());
    plot_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    scope_->setForegroundRole(QPalette::PlaceholderText);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(summary_);
    column->addLayout(rows_);
    column->addWidget(plot_);
    column->addWidget(scope_);
    connect(plot_, &Plot::outdated, this, &FitView::drawResiduals);
}

void FitView::showMessage(const QString& message) {
    text_ = message;
    summary_->setText(message);
    summary_->show();
    scope_->clear();
    clearRows();
    residuals_.reset();
    plot_->hide();
}

void FitView::showFit(const FitOutcome& outcome, const Curve& curve, const Unit& across) {
    const Fit& fit = outcome.fit.value();
    const FitReport report(fit, across, curve.unit);
    scope_->setText(tr("%1, fitted from %2 to %3 %4")
                        .arg(FitReport::equationOf(fit.model),
                             QString::number(across.fromSi(outcome.range.low)),
                             QString::number(across.fromSi(outcome.range.high)), unitText(across)));
    summary_->setText(report.verdict());
    summary_->setVisible(!report.verdict().isEmpty());
    QStringList lines{tr("%1 fitted to “%2”").arg(FitReport::nameOf(fit.model), curve.label),
                      scope_->text(), report.verdict()};
    lines.removeAll(QString());
    clearRows();
    for (const FitReport::Row& row : report.rows()) {
        rows_->addRow(resultLabel(row.name, false), resultLabel(row.value, true));
        lines.append(row.name + ": " + row.value);
    }
    text_ = lines.join('\n') + '\n';

    residuals_ = Curve{{.kind = CurveKind::Measured},
                       {},
                       QPen(curve.pen.color(), 1),
                       curve.unit,
                       outcome.residuals};
    across_ = across;
    plot_->show();
    drawResiduals();
}

void FitView::clearRows() {
    while (rows_->rowCount() > 0) {
        rows_->removeRow(0);
    }
}

void FitView::drawResiduals() {
    if (residuals_) {
        plot_->draw({.title = tr("Residuals"), .curves = {&*residuals_}, .acrossUnit = across_});
    }
}

} // namespace polhode::ui
