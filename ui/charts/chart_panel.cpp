#include "ui/charts/chart_panel.h"

#include "physics/run/channels.h"
#include "ui/charts/chart.h"
#include "ui/document/document.h"
#include "ui/document/run.h"

#include <QAction>
#include <QHBoxLayout>
#include <QTimer>

#include <algorithm>
#include <utility>

namespace polhode::ui {

namespace {

/// A curve grows by a few pixels in this time; drawing it more often would take frames from the
/// scene view on a machine without a graphics card.
constexpr int liveRefreshMilliseconds = 80;

} // namespace

ChartPanel::ChartPanel(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), pending_(new QTimer(this)) {
    setAccessibleName(tr("Charts"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(4);

    pending_->setSingleShot(true);
    connect(pending_, &QTimer::timeout, this, &ChartPanel::refresh);
    connect(&document, &Document::sceneChanged, this, &ChartPanel::configure);
    connect(&document, &Document::selectionChanged, this, &ChartPanel::configure);
    connect(&document, &Document::spinUnitChanged, this, &ChartPanel::configure);
    connect(&document.run(), &Run::frameChanged, this,
            [this] { refreshWithin(liveRefreshMilliseconds); });
    connect(&document.run(), &Run::restarted, this,
            [this] { std::ranges::for_each(charts_, &Chart::forgetHistory); });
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

void ChartPanel::configure() {
    const std::vector<ChartSettings> wanted = chartsOf(document_.scene(), document_.selection());
    while (std::cmp_greater(charts_.size(), wanted.size())) {
        delete charts_.takeLast();
    }
    while (std::cmp_less(charts_.size(), wanted.size())) {
        Chart* chart = charts_.emplace_back(new Chart(document_, this));
        layout()->addWidget(chart);
        connect(chart->exportAction(), &QAction::triggered, this,
                [this, chart] { Q_EMIT exportRequested(*chart); });
    }
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        charts_[static_cast<qsizetype>(index)]->configure(wanted[index]);
    }
    refreshWithin(liveRefreshMilliseconds);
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
