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
#include <utility>

namespace polhode::ui {

Chart::Chart(Document& document, QWidget* parent)
    : Plot(parent), document_(document), exportAction_(new QAction(icon("export"), {}, this)) {
    viewport()->setMouseTracking(true);
    setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    setAccessibleDescription(tr("Point at a curve for its values. Right-click to export it."));
}

void Chart::configure(const ChartSettings& settings) {
    std::vector<Curve> curves = curvesOf(document_, settings);
    for (Curve& curve : curves) {
        const auto old = std::ranges::find(curves_, curve.channel, &Curve::channel);
        if (old != curves_.end()) {
            curve.envelope = old->envelope;
            curve.readUntil = old->readUntil;
        }
    }
    curves_ = std::move(curves);
    title_ = settings.title.empty() ? tr("Chart") : QString::fromStdString(settings.title);
    setAccessibleName(tr("%1 chart").arg(title_));
    exportAction_->setText(tr("Export %1 as CSV…").arg(QString(title_).replace("&", "&&")));
    exportAction_->setEnabled(!curves_.empty());
}

void Chart::forgetHistory() {
    std::ranges::for_each(curves_, &Curve::forget);
}

bool Chart::refresh() {
    const Recording& recording = document_.run().recording();
    bool upToDate = true;
    for (Curve& curve : curves_) {
        upToDate = curve.catchUp(recording) && upToDate;
    }
    draw(curves_, document_.run().frame()->time);
    viewport()->update();
    return upToDate;
}

QList<ReadoutRow> Chart::readout() const {
    const Frame* sample = hoveredSample();
    return sample ? readoutOf(*sample, curves_) : QList<ReadoutRow>();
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
    } else if (const Frame* sample = hoveredSample()) {
        paintReadout(painter, palette(), area(), xOf(sample->time), readout());
    }
}

void Chart::resizeEvent(QResizeEvent* event) {
    Plot::resizeEvent(event);
    draw(curves_, document_.run().frame()->time);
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
    menu->popup(event->globalPos());
}

const Frame* Chart::hoveredSample() const {
    return mouse_ && area().contains(*mouse_)
               ? document_.run().recording().nearest(timeAt(mouse_->x()))
               : nullptr;
}

} // namespace polhode::ui
