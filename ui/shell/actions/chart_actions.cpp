#include "ui/shell/actions/chart_actions.h"

#include "ui/charts/channel_menu.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_menu.h"
#include "ui/charts/chart_panel.h"
#include "ui/charts/fit/fit_panel.h"
#include "ui/document/document.h"
#include "ui/document/experiment/experiment.h"
#include "ui/kit/actions.h"
#include "ui/kit/shown_text.h"
#include "ui/shell/files/file_actions.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>

#include <utility>

namespace polhode::ui {

namespace {

void askAndExportChart(FileActions& files, const Chart& chart, ChartExport format) {
    const auto write = [&](std::ostream& out) { exportChart(out, chart, format); };
    switch (format) {
    case ChartExport::Csv:
    case ChartExport::CsvOfRange:
        files.exportTable(chart.title(), write);
        break;
    case ChartExport::Png:
        files.exportFile(chart.title(), ChartActions::tr("Pictures"), "png", write);
        break;
    case ChartExport::Svg:
        files.exportFile(chart.title(), ChartActions::tr("Drawings"), "svg", write);
        break;
    case ChartExport::Pdf:
        files.exportFile(chart.title(), ChartActions::tr("Documents"), "pdf", write);
        break;
    }
}

} // namespace

ChartActions::ChartActions(ChartPanel& charts, FileActions& files, QAction& import,
                           QMainWindow& window)
    : QObject(&window), charts_(charts), window_(window), fit_(new FitPanel(charts.document())),
      dock_(makeDock(&window, "fit", tr("Fit"), fit_)),
      fitAction_(makeAction(this, {.name = "fit-curve",
                                   .text = tr("&Fit a Curve…"),
                                   .shortcut = Qt::CTRL | Qt::Key_F,
                                   .tip = tr("Fit a model to the chart that was last used")})) {
    connect(dock_->toggleViewAction(), &QAction::toggled, this, [this](bool open) {
        if (!open && dock_->isHidden() && window_.isVisible()) { // closed, and not just minimised
            fit_->clear();
        }
    });
    charts.document().experiment().addPart(
        *this, "fit", [this](const QString&) { return fit_->stored(charts_.charts()); },
        [this](const Json& json) {
            dock_->show();
            fit_->restore(json, charts_.charts());
        });
    connect(fitAction_, &QAction::triggered, this, [this] { fit(charts_.current()); });
    connect(&charts, &ChartPanel::fitRequested, this, &ChartActions::fit);
    connect(&charts, &ChartPanel::overlayRequested, &import, &QAction::trigger);
    connect(&charts, &ChartPanel::exportRequested, &files,
            [&files](const Chart& chart, ChartExport format) {
                askAndExportChart(files, chart, format);
            });
}

void ChartActions::dockBeside(QDockWidget& other) {
    window_.removeDockWidget(dock_);
    window_.tabifyDockWidget(&other, dock_);
    closePanel();
}

void ChartActions::closePanel() {
    dock_->hide();
}

void ChartActions::endMenu(QMenu& menu) {
    connect(&menu, &QMenu::aboutToShow, this, [this, &menu] {
        qDeleteAll(std::exchange(submenus_, {}));
        fillNewChartMenu(*submenus_.emplace_back(menu.addMenu(tr("&New Chart"))), charts_);
        for (Chart* chart : charts_.charts()) {
            const QString title = tr("%1 Chart").arg(menuText(chart->title()));
            fillChartMenu(*submenus_.emplace_back(menu.addMenu(title)), charts_, *chart);
        }
    });
}

void ChartActions::fit(Chart& chart) {
    bringForward(*dock_);
    fit_->fitRangeOf(chart);
}

} // namespace polhode::ui
