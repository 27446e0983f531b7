#include "ui/charts/chart_panel.h"

#include "physics/run/channels.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_menu.h"
#include "ui/charts/chart_plan.h"
#include "ui/document/display_units.h"
#include "ui/document/document.h"
#include "ui/document/run.h"

#include <QGridLayout>
#include <QHBoxLayout>
#include <QMenu>
#include <QScrollArea>
#include <QTimer>

#include <algorithm>
#include <utility>

namespace polhode::ui {

namespace {

/// A curve grows by a few pixels in this time; drawing it more often would take frames from the
/// scene view on a machine without a graphics card.
constexpr int liveRefreshMilliseconds = 80;
/// The cursor must keep up with a hand on the timeline.
constexpr int pausedRefreshMilliseconds = 30;

constexpr int chartGap = 4;
/// In lines of text: the least in which a chart's title, legend and axes can be read.
constexpr QSize legibleChart(14, 8);
constexpr QSize roomyChart(26, 12);

} // namespace

ChartPanel::ChartPanel(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), scroller_(new QScrollArea(this)),
      grid_(new QGridLayout(new QWidget(scroller_))), pending_(new QTimer(this)) {
    setAccessibleName(tr("Charts"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(scroller_);
    grid_->setContentsMargins(0, 0, 0, 0);
    grid_->setSpacing(chartGap);
    scroller_->setWidget(grid_->parentWidget());
    scroller_->setWidgetResizable(true);
    scroller_->setFrameShape(QFrame::NoFrame);
    scroller_->setFocusPolicy(Qt::NoFocus);
    scroller_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    pending_->setSingleShot(true);
    connect(pending_, &QTimer::timeout, this, &ChartPanel::refresh);
    connect(&document, &Document::loaded, this, [this] { enlarge(nullptr); });
    connect(&document, &Document::sceneChanged, this, &ChartPanel::configure);
    connect(&document.selection(), &Selection::changed, this, &ChartPanel::configure);
    connect(&document.units(), &DisplayUnits::changed, this, &ChartPanel::configure);
    connect(&document.measurements(), &Measurements::changed, this,
            &ChartPanel::followMeasurements);
    connect(&document.run(), &Run::frameChanged, this, [this] {
        refreshWithin(document_.run().isPlaying() ? liveRefreshMilliseconds
                                                  : pausedRefreshMilliseconds);
    });
    for (const auto signal : {&Run::restarted, &Run::branched}) {
        connect(&document.run(), signal, this,
                [this] { std::ranges::for_each(charts_, &Chart::forgetHistory); });
    }
    connect(&document.run(), &Run::keptChanged, this, [this] {
        std::ranges::for_each(charts_, &Chart::followKept);
        refreshWithin(0);
    });
    configure();
}

bool ChartPanel::isUpToDate() const {
    return !pending_->isActive();
}

void ChartPanel::catchUp() {
    while (!isUpToDate()) {
        refresh();
    }
}

QSize ChartPanel::sizeHint() const {
    return QSize(3 * roomyChart.width(), roomyChart.height()) * fontMetrics().height();
}

QSize ChartPanel::minimumSizeHint() const {
    return legibleChart * fontMetrics().height();
}

void ChartPanel::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    arrange();
}

// A chart keeps its widget, with its cursors and its fit, when others come and go.
QList<Chart*> ChartPanel::claimCharts(std::vector<ChartPlan>& plans) {
    QList<Chart*> ofScene = charts_.first(sceneCharts_);
    QList<Chart*> ofMeasurements = charts_.mid(sceneCharts_);
    QList<Chart*> claimed;
    for (ChartPlan& plan : plans) {
        QList<Chart*>& free = plan.ofScene ? ofScene : ofMeasurements;
        const auto same = std::ranges::find_if(free, [&](const Chart* chart) {
            return plan.ofScene
                       ? chart->settings() == plan.settings
                       : chart->measuredCurves().front().measurement == plan.measured.front();
        });
        claimed.append(same != free.end() ? free.takeAt(same - free.begin()) : nullptr);
        if (claimed.back() != nullptr) { // no scene holds the settings of a measurement's own chart
            plan.settings = claimed.back()->settings();
        }
    }
    for (qsizetype i = 0; i < claimed.size() && !ofScene.isEmpty(); ++i) {
        if (claimed[i] == nullptr && plans[i].ofScene) {
            claimed[i] = ofScene.takeFirst();
        }
    }
    return claimed;
}

void ChartPanel::configure() {
    std::vector<ChartPlan> wanted = planCharts(document_);
    const QList<Chart*> before = std::exchange(charts_, claimCharts(wanted));
    sceneCharts_ = std::ranges::count_if(wanted, &ChartPlan::ofScene);
    Chart* newest = nullptr;
    for (Chart*& chart : charts_) {
        if (chart == nullptr) {
            chart = newest = makeChart();
        }
    }
    for (Chart* chart : before) {
        if (!charts_.contains(chart)) {
            if (chart == enlarged_) {
                enlarge(nullptr);
            }
            delete chart;
        }
    }
    for (qsizetype index = 0; const ChartPlan& plan : wanted) {
        charts_[index++]->configure(plan.settings, plan.measured);
    }
    if (charts_ != before) {
        if (enlarged_ != nullptr) {
            enlarge(nullptr);
        }
        arrange();
    }
    if (!before.isEmpty() && charts_.size() == before.size() + 1) {
        // Once it is laid out, the chart that was just asked for comes into sight.
        QTimer::singleShot(liveRefreshMilliseconds, newest,
                           [this, newest] { scroller_->ensureWidgetVisible(newest); });
    }
    refreshWithin(liveRefreshMilliseconds);
}

void ChartPanel::followMeasurements() {
    configure();
    const auto& all = document_.measurements().all();
    const auto home = std::ranges::find_if(charts_, [&](const Chart* chart) {
        return !chart->measuredCurves().empty() &&
               chart->measuredCurves().back().measurement == all.back();
    });
    if (home != charts_.end()) {
        current_ = *home;
    }
}

Chart* ChartPanel::makeChart() {
    auto* chart = new Chart(document_, grid_->parentWidget());
    chart->setMinimumSize(legibleChart.width() * fontMetrics().height(), 1);
    chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(chart, &Chart::enlargeRequested, this,
            [this, chart] { enlarge(enlarged_ == chart ? nullptr : chart); });
    connect(chart, &Chart::touched, this, [this, chart] { current_ = chart; });
    connect(&document_, &Document::loaded, chart, [chart] {
        chart->setZoom({});
        chart->setCursors({});
    });
    connect(chart, &Chart::menuRequested, this, [this, chart](const QPoint& position) {
        // Not the chart's child, as an entry may destroy the chart.
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillChartMenu(*menu, *this, *chart);
        menu->popup(position);
    });
    return chart;
}

void ChartPanel::enlarge(Chart* chart) {
    const bool was = std::exchange(enlarged_, chart) != nullptr;
    for (Chart* each : std::as_const(charts_)) {
        each->setVisible(chart == nullptr || each == chart);
    }
    if (was != (chart != nullptr)) {
        Q_EMIT enlargedChanged(!was);
    }
}

Chart& ChartPanel::current() const {
    return current_ ? *current_ : *charts_.front();
}

void ChartPanel::add(const ChartSettings& settings) {
    edit(tr("Add chart"), [&](std::vector<ChartSettings>& all) { all.push_back(settings); });
}

void ChartPanel::change(Chart& chart, const QString& label,
                        const std::function<void(ChartSettings&)>& how) {
    if (isOfScene(chart)) {
        const auto index = static_cast<std::size_t>(charts_.indexOf(&chart));
        edit(label, [&](std::vector<ChartSettings>& all) { how(all.at(index)); });
        return;
    }
    ChartSettings settings = chart.settings();
    how(settings);
    chart.configure(settings, {chart.measuredCurves().front().measurement});
    refreshWithin(0);
}

void ChartPanel::remove(const Chart& chart) {
    if (isOfScene(chart)) {
        const qsizetype index = charts_.indexOf(&chart);
        edit(tr("Remove chart"),
             [index](std::vector<ChartSettings>& all) { all.erase(all.begin() + index); });
    } else {
        document_.measurements().remove(chart.measuredCurves().front().measurement);
    }
}

bool ChartPanel::canRemove(const Chart& chart) const {
    return !isOfScene(chart) || sceneCharts_ > 1 || !document_.scene().view.charts.empty();
}

bool ChartPanel::isOfScene(const Chart& chart) const {
    return charts_.indexOf(&chart) < sceneCharts_;
}

void ChartPanel::edit(const QString& label,
                      const std::function<void(std::vector<ChartSettings>&)>& how) {
    document_.edit(
        label,
        [&](Scene& scene) {
            std::vector<ChartSettings> all = chartsOf(scene, document_.selection().ids());
            how(all);
            // Back at the standard charts, they follow the selection again.
            scene.view.charts.clear();
            if (all != chartsOf(scene, document_.selection().ids())) {
                scene.view.charts = std::move(all);
            }
        },
        document_.refusalAs(tr("The charts cannot be changed so.")));
}

void ChartPanel::arrange() {
    const QSize least = legibleChart * fontMetrics().height() + QSize(chartGap, chartGap);
    const auto count = static_cast<int>(charts_.size());
    const int abreast = std::max(1, width() / least.width());
    const int rows =
        std::clamp((count + abreast - 1) / abreast, 1, std::max(1, height() / least.height()));
    const int columns = (count + rows - 1) / rows;
    for (int index = 0; index < count; ++index) {
        grid_->removeWidget(charts_[index]);
        grid_->addWidget(charts_[index], index / columns, index % columns);
    }
}

void ChartPanel::refreshWithin(int milliseconds) {
    if (!pending_->isActive()) {
        pending_->start(milliseconds);
    }
}

void ChartPanel::refresh() {
    pending_->stop();
    for (Chart* chart : charts_) {
        if (!chart->refresh()) {
            refreshWithin(0);
        }
    }
}

} // namespace polhode::ui
