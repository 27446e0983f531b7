#include "ui/charts/chart.h"

#include "physics/io/csv_writer.h"
#include "physics/run/channels.h"
#include "ui/document/document.h"
#include "ui/document/icons.h"
#include "ui/document/run.h"

#include <QAction>
#include <QContextMenuEvent>
#include <QMenu>

#include <algorithm>
#include <iterator>
#include <utility>

namespace polhode::ui {

namespace {

void inheritHistory(std::vector<Curve>& curves, const std::vector<Curve>& earlier) {
    for (Curve& curve : curves) {
        const auto old = std::ranges::find(earlier, curve.channel, &Curve::channel);
        if (old != earlier.end()) {
            curve.envelope = old->envelope;
            curve.readUntil = old->readUntil;
        }
    }
}

bool catchAllUp(std::vector<Curve>& curves, const Recording& recording) {
    bool upToDate = true;
    for (Curve& curve : curves) {
        upToDate = curve.catchUp(recording) && upToDate;
    }
    return upToDate;
}

/// Null beyond the end of the recording.
const Frame* sampleWithin(const Recording& recording, double time) {
    const auto& samples = recording.samples();
    return samples.empty() || time > samples.back().time ? nullptr : recording.nearest(time);
}

} // namespace

Chart::Chart(Document& document, QWidget* parent)
    : Plot(parent), document_(document), exportAction_(new QAction(icon("export"), {}, this)),
      removeAction_(new QAction(icon("delete"), tr("Remove This Chart"), this)) {
    viewport()->setMouseTracking(true);
    setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    setAccessibleDescription(tr("Point at a curve for its values. Right-click to export it."));
}

void Chart::configure(const ChartSettings& settings) {
    std::vector<Curve> curves = curvesOf(document_, settings);
    inheritHistory(curves, curves_);
    curves_ = std::move(curves);
    const std::vector<Curve> keptBefore = std::exchange(kept_, {});
    followKept();
    inheritHistory(kept_, keptBefore);
    title_ = settings.title.empty() ? tr("Chart") : QString::fromStdString(settings.title);
    setAccessibleName(tr("%1 chart").arg(title_));
    exportAction_->setText(tr("Export %1 as CSV…").arg(QString(title_).replace("&", "&&")));
    exportAction_->setEnabled(!curves_.empty());
}

void Chart::forgetHistory() {
    std::ranges::for_each(curves_, &Curve::forget);
}

void Chart::followKept() {
    kept_.clear();
    if (!document_.run().kept().samples().empty()) {
        std::ranges::transform(curves_, std::back_inserter(kept_), keptTwinOf);
    }
}

bool Chart::refresh() {
    const bool live = catchAllUp(curves_, document_.run().recording());
    const bool kept = catchAllUp(kept_, document_.run().kept());
    redraw();
    viewport()->update();
    return live && kept;
}

void Chart::redraw() {
    const Run& run = document_.run();
    const auto& kept = run.kept().samples();
    draw(curves_, kept_,
         std::max({run.frame()->time, run.reach().end, kept.empty() ? 0 : kept.back().time}));
}

std::optional<double> Chart::cursorX() const {
    const Run& run = document_.run();
    return run.isInThePast() ? std::optional(xOf(run.frame()->time)) : std::nullopt;
}

std::vector<double> Chart::hitMarks() const {
    std::vector<double> marks;
    const double right = area().right();
    for (const Hit& hit : document_.run().hits()) {
        if (const double x = xOf(hit.time);
            x <= right && (marks.empty() || x >= marks.back() + 1)) {
            marks.push_back(x);
        }
    }
    return marks;
}

QList<ReadoutRow> Chart::readout() const {
    const Frame* sample = hoveredSample();
    if (sample == nullptr) {
        return {};
    }
    const Run& run = document_.run();
    const Frame* live = sampleWithin(run.recording(), sample->time);
    const Frame* kept = sampleWithin(run.kept(), sample->time);
    QList<ReadoutRow> rows =
        readoutOf(*sample, std::span(curves_).first(live ? curves_.size() : 0));
    if (kept != nullptr) {
        rows.append(readoutOf(*kept, kept_).mid(1));
    }
    return rows;
}

void Chart::writeCsv(std::ostream& out) const {
    CsvWriter csv(out);
    csv.heading("time", siSymbol(Dimension::Time));
    for (const Curve& curve : curves_) {
        csv.heading(channelName(document_.scene(), curve.channel), siSymbol(curve.unit.dimension));
    }
    csv.endRow();
    for (const Frame& sample : document_.run().recording().samples()) {
        csv.number(sample.time);
        for (const Curve& curve : curves_) {
            csv.number(readChannel(sample, curve.channel));
        }
        csv.endRow();
    }
}

QSize Chart::sizeHint() const {
    return QSize(26, 12) * fontMetrics().height();
}

QSize Chart::minimumSizeHint() const {
    return QSize(10, 8) * fontMetrics().height();
}

void Chart::paintEvent(QPaintEvent* event) {
    Plot::paintEvent(event);
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    const double line = fontMetrics().height();
    paintHeading(painter, palette(), {line * 0.75, 0, width() - line * 1.5, 2 * line}, title_,
                 curves_);
    if (curves_.empty()) {
        painter.fillRect(rect().adjusted(0, 2 * fontMetrics().height() - 4, 0, 0),
                         palette().base());
        painter.setPen(palette().placeholderText().color());
        painter.drawText(rect(), Qt::AlignCenter, tr("Nothing moves in this scene yet"));
        return;
    }
    paintHitMarks(painter, area(), hitMarks());
    if (const auto x = cursorX()) {
        paintCursor(painter, palette(), area(), *x);
    }
    if (const Frame* sample = hoveredSample()) {
        paintReadout(painter, palette(), area(), xOf(sample->time), readout());
    }
}

void Chart::resizeEvent(QResizeEvent* event) {
    Plot::resizeEvent(event);
    redraw();
}

void Chart::mouseMoveEvent(QMouseEvent* event) {
    mouse_ = event->position();
    viewport()->update();
}

void Chart::leaveEvent(QEvent* /*event*/) {
    mouse_.reset();
    viewport()->update();
}

void Chart::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(exportAction_);
    menu->addAction(removeAction_);
    menu->popup(event->globalPos());
}

const Frame* Chart::hoveredSample() const {
    if (!mouse_ || !area().contains(*mouse_)) {
        return nullptr;
    }
    const Run& run = document_.run();
    const double time = timeAt(mouse_->x());
    const Frame* kept = time > run.reach().end ? sampleWithin(run.kept(), time) : nullptr;
    return kept != nullptr ? kept : run.recording().nearest(time);
}

} // namespace polhode::ui
