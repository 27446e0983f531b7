#include "ui/studies/sweep/sweep_view.h"

#include "ui/kit/plot/figure_plot.h"
#include "ui/studies/study_table.h"
#include "ui/studies/sweep/sweep_fit.h"
#include "ui/studies/sweep/sweep_model.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QSortFilterProxyModel>
#include <QTableView>

#include <algorithm>
#include <utility>

namespace polhode::ui {

SweepView::SweepView(SweepModel& model, const DisplayUnits& units)
    : model_(model), plotted_(new QComboBox), against_(new QComboBox), plot_(new FigurePlot),
      fit_(new SweepFit(units)), table_(new QTableView) {
    plotted_->setObjectName("sweep-plotted");
    plotted_->setAccessibleName(tr("Column to chart"));
    against_->setObjectName("sweep-against");
    against_->setAccessibleName(tr("Column to chart it against"));
    auto* choices = new QHBoxLayout;
    for (QComboBox* box : {plotted_, against_}) {
        box->setToolTip(box->accessibleName());
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(box, &QComboBox::activated, this, &SweepView::showPlot);
        choices->addWidget(box, 1);
    }
    choices->insertWidget(1, new QLabel(tr("against")));
    plot_->setAccessibleName(tr("Chart of the sweep"));
    plot_->setToolTip(tr("Each point is a run. Click one to open it"));
    connect(plot_, &FigurePlot::chosen, this, &SweepView::chosen);
    connect(fit_, &SweepFit::changed, this, &SweepView::showPlot);
    setUpTable();

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addLayout(choices);
    column->addWidget(plot_, 3);
    column->addWidget(fit_);
    column->addWidget(table_, 2);
}

void SweepView::setUpTable() {
    sorted_ = showRunsIn(*table_, model_, SweepModel::sortRole,
                         [this](int row) { Q_EMIT chosen(static_cast<std::size_t>(row)); });
    table_->setObjectName("sweep-runs");
    table_->setAccessibleName(tr("Runs of the sweep"));
    table_->setToolTip(tr("Click a run to open it, or a heading to sort by it"));
    table_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    table_->setMinimumHeight(8 * fontMetrics().height());
    QHeaderView& header = *table_->horizontalHeader();
    header.setSectionResizeMode(QHeaderView::Stretch);
    header.setMinimumSectionSize(7 * fontMetrics().height());
    header.setFixedHeight(3 * fontMetrics().height() + 6); // the headings wrap
}

void SweepView::restart() {
    marked_.reset();
    table_->sortByColumn(-1, Qt::AscendingOrder);
    listColumns();
}

void SweepView::listColumns(bool plotsLast) {
    const auto list = [this](QComboBox& box, std::size_t first, std::size_t count) {
        const QString before = box.currentText();
        box.clear();
        for (std::size_t i = 0; i < count; ++i) {
            box.addItem(model_.title(first + i));
        }
        box.setCurrentIndex(std::max(box.findText(before), 0));
    };
    const std::size_t axes = model_.study().plan.axes.size();
    const std::size_t all = model_.table().columns().size();
    list(*against_, 0, all);
    list(*plotted_, axes, all - axes);
    if (plotsLast) {
        plotted_->setCurrentIndex(plotted_->count() - 1);
    }
    showPlot();
}

void SweepView::showRuns(bool moreToCome) {
    moreToCome_ = moreToCome;
    showPlot();
}

void SweepView::mark(std::size_t run) {
    marked_ = run;
    table_->setCurrentIndex(sorted_->mapFromSource(model_.index(static_cast<int>(run), 0)));
    plot_->mark(marked_);
}

void SweepView::storeIn(Json& study) const {
    study["plotted"] = plotted_->currentIndex();
    study["against"] = against_->currentIndex();
}

void SweepView::restoreFrom(const Json& study) {
    restart();
    for (const auto& [key, box] :
         {std::pair("plotted", plotted_), std::pair("against", against_)}) {
        box->setCurrentIndex(std::clamp(study.value(key, 0), 0, box->count() - 1));
    }
    showPlot();
}

void SweepView::showPlot() {
    if (against_->count() == 0) {
        return;
    }
    const auto against = static_cast<std::size_t>(against_->currentIndex());
    const std::size_t plotted =
        model_.study().plan.axes.size() + static_cast<std::size_t>(plotted_->currentIndex());
    PlotFigure figure = model_.figure(against, plotted);
    if (moreToCome_) {
        fit_->dropReport();
    } else {
        fit_->fitTo(figure, model_.unit(against), model_.unit(plotted));
    }
    plot_->display(std::move(figure));
    plot_->mark(marked_);
}

} // namespace polhode::ui
