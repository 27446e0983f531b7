#include "ui/charts/chart_panel.h"

#include "physics/run/channels.h"
#include "ui/charts/chart.h"
#include "ui/document/document.h"
#include "ui/document/run.h"

#include <QAction>
#include <QGridLayout>
#include <QHBoxLayout>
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
    connect(&document, &Document::sceneChanged, this, &ChartPanel::configure);
    connect(&document, &Document::selectionChanged, this, &ChartPanel::configure);
    connect(&document, &Document::spinUnitChanged, this, &ChartPanel::configure);
    connect(&document.run(), &Run::frameChanged, this, [this] {
        refreshWithin(document_.run().isPlaying() ? liveRefreshMilliseconds
                                                  : pausedRefreshMilliseconds);
    });
    for (const auto signal : {&Run::restarted, &Run::branched}) {
        connect(&document.run(), signal, this,
                [this] { std::ranges::for_each(charts_, &Chart::forgetHistory); });
    }
    connect(&document.run(), &Run::keptChanged, this,
            [this] { std::ranges::for_each(charts_, &Chart::followKept); });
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

void ChartPanel::configure() {
    const qsizetype before = charts_.size();
    const std::vector<ChartSettings> wanted = chartsOf(document_.scene(), document_.selection());
    while (std::cmp_greater(charts_.size(), wanted.size())) {
        delete charts_.takeLast();
    }
    while (std::cmp_less(charts_.size(), wanted.size())) {
        addChart();
    }
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        charts_[static_cast<qsizetype>(index)]->configure(wanted[index]);
        charts_[static_cast<qsizetype>(index)]->removeAction()->setEnabled(
            wanted.size() > 1 || !document_.scene().view.charts.empty());
    }
    if (charts_.size() != before) {
        arrange();
    }
    if (before > 0 && charts_.size() == before + 1) {
        // Once it is laid out, the chart that was just asked for comes into sight.
        QTimer::singleShot(liveRefreshMilliseconds, charts_.back(),
                           [this] { scroller_->ensureWidgetVisible(charts_.back()); });
    }
    refreshWithin(liveRefreshMilliseconds);
}

void ChartPanel::addChart() {
    const qsizetype index = charts_.size();
    Chart* chart = charts_.emplace_back(new Chart(document_, grid_->parentWidget()));
    chart->setMinimumSize(legibleChart.width() * fontMetrics().height(), 1);
    chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(chart->exportAction(), &QAction::triggered, this,
            [this, chart] { Q_EMIT exportRequested(*chart); });
    // Queued, as it may destroy the chart whose menu is still open.
    connect(
        chart->removeAction(), &QAction::triggered, this, [this, index] { removeChart(index); },
        Qt::QueuedConnection);
}

void ChartPanel::removeChart(qsizetype index) {
    std::vector<ChartSettings> charts = chartsOf(document_.scene(), document_.selection());
    if (std::cmp_less(index, charts.size())) {
        charts.erase(charts.begin() + index);
        document_.edit(tr("Remove chart"), [&](Scene& scene) { scene.view.charts = charts; });
    }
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
