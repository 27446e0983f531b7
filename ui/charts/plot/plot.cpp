#include "ui/charts/plot/plot.h"

#include <QApplication>
#include <QCategoryAxis>
#include <QGraphicsLayout>
#include <QLineSeries>

#include <algorithm>
#include <cmath>

namespace polhode::ui {

namespace {

/// Too little to see. Each segment is stroked on its own, and most of a smooth curve's can go.
constexpr double straighteningPixels = 0.15;

/// A path in more pieces than this is drawn one pixel wide, which is much quicker.
constexpr qsizetype mostBroadStrokes = 100;

/// Laying out an axis is the slowest thing that a chart does, so it happens only on a change.
void markAxis(QCategoryAxis& axis, const Axis& present, const Axis& wanted) {
    if (axis.min() != wanted.range.low || axis.max() != wanted.range.high) {
        axis.setRange(wanted.range.low, wanted.range.high);
    }
    if (present.labels == wanted.labels && present.ticks == wanted.ticks) {
        return;
    }
    // The last goes first, so that no category is left to be joined to its neighbour.
    while (axis.count() > 0) {
        axis.remove(axis.categoriesLabels().constLast());
    }
    axis.setStartValue(wanted.range.low - wanted.range.width());
    for (qsizetype i = 0; i < wanted.labels.size(); ++i) {
        axis.append(wanted.labels[i], wanted.ticks[i]);
    }
}

} // namespace

Plot::Plot(QWidget* parent, Purpose purpose)
    : QChartView(parent), purpose_(purpose), acrossAxis_(new QCategoryAxis),
      upAxis_(new QCategoryAxis) {
    setFrameShape(QFrame::NoFrame);
    setRenderHint(QPainter::Antialiasing);
    setInteractive(false);
    setFocusPolicy(Qt::NoFocus);
    setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->addAxis(acrossAxis_, Qt::AlignBottom);
    chart()->addAxis(upAxis_, Qt::AlignLeft);
    takePalette();
}

void Plot::draw(const Drawing& drawing) {
    matchSeries(drawing.curves.size());
    const PlotLayout before =
        std::exchange(layout_, layOut(drawing, size(), fontMetrics().height()));
    acrossFactor_ = drawing.acrossUnit.fromSi(1);
    logarithmic_ = drawing.logarithmic;
    // Lines grow with the type, as when the window presents.
    const double boldness =
        std::max(1.0, fontMetrics().height() / QFontMetricsF(QApplication::font()).height());
    traces_ = tracesOf(drawing, layout_, palette().text().color(), boldness);
    layOutHeading(drawing);
    // Each change of an axis would have Qt Charts place the old points again.
    std::ranges::for_each(series_, [](QLineSeries* series) { series->replace(QList<QPointF>()); });
    markAxis(*acrossAxis_, before.across, layout_.across);
    markAxis(*upAxis_, before.up, layout_.up);
    chart()->layout()->activate();
    fillSeries(drawing);
    viewport()->update();
}

void Plot::drawAtOnce(const Drawing& drawing) {
    draw(drawing);
    // Qt Charts lays out its axes through posted events, and the curves are cut to them.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    draw(drawing);
}

QRectF Plot::area() const {
    return chart()->plotArea();
}

double Plot::acrossAt(double x) const {
    return layout_.across.range.at((x - area().left()) / area().width()) / acrossFactor_;
}

double Plot::xOf(double across) const {
    return area().left() + layout_.across.range.shareOf(across * acrossFactor_) * area().width();
}

Path::ToPixel Plot::projectionOf(const Curve& curve) const {
    return [this, plot = area(), factor = curve.unit.fromSi(1)](const QPointF& si) {
        const double value = si.y() * factor;
        const double up =
            logarithmic_ ? std::max(std::log10(std::abs(value)), layout_.wholeUp.low) : value;
        return QPointF(plot.left() +
                           layout_.across.range.shareOf(si.x() * acrossFactor_) * plot.width(),
                       plot.bottom() - layout_.up.range.shareOf(up) * plot.height());
    };
}

QList<QPointF> Plot::points(std::size_t curve) const {
    return curve < layout_.lines.size() ? layout_.lines[curve] : QList<QPointF>();
}

QList<QPolygonF> Plot::strokes(std::size_t curve) const {
    return curve < traces_.size() ? traces_[curve].strokes : QList<QPolygonF>();
}

QString Plot::unitText() const {
    return layout_.units.join(", ");
}

int Plot::readoutHeight() const {
    return readout_.entries().empty() ? 0 : readout_.lines() * fontMetrics().height() + 1;
}

void Plot::setReadout(QList<LegendEntry> entries) {
    // Later lines keep clear of the topmost number of the axis.
    readout_ = ChartHeading(title_, std::move(entries), font(), width(),
                            std::max(height() / fontMetrics().height() / 2, 2), area().left());
    const int room = readoutHeight() > 0 ? std::max(readoutRoom_, readoutHeight()) : 0;
    if (std::max(std::exchange(readoutRoom_, room), heading_.height()) !=
        std::max(room, heading_.height())) {
        Q_EMIT outdated();
    }
    viewport()->update();
}

void Plot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        takePalette();
        Q_EMIT outdated();
    }
    QChartView::changeEvent(event);
}

void Plot::resizeEvent(QResizeEvent* event) {
    QChartView::resizeEvent(event);
    Q_EMIT outdated();
}

void Plot::drawBackground(QPainter* painter, const QRectF& rect) {
    painter->fillRect(rect, palette().base());
    paintTraces(*painter, traces_, layout_, area());
}

void Plot::drawForeground(QPainter* painter, const QRectF& /*rect*/) {
    if (readout_.entries().empty()) {
        heading_.paint(*painter, palette().text().color());
        return;
    }
    // A read-out of several lines uses the blank half lines of the heading too.
    painter->save();
    painter->translate(0, readout_.lines() > heading_.lines() ? -fontMetrics().height() / 2 : 0);
    readout_.paint(*painter, palette().text().color());
    painter->restore();
}

void Plot::takePalette() {
    QColor ink = palette().text().color();
    ink.setAlphaF(purpose_ == Purpose::Report ? 1 : 0.7F);
    QColor rule = ink;
    rule.setAlphaF(0.1F);
    QFont smaller = font();
    smaller.setPointSizeF(0.92 * QFontInfo(font()).pointSizeF());
    for (QCategoryAxis* axis : {acrossAxis_, upAxis_}) {
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setLabelsFont(smaller);
        axis->setTitleFont(smaller);
        axis->setLabelsColor(ink);
        axis->setTitleBrush(ink);
        axis->setGridLineColor(rule);
        axis->setLineVisible(false);
        axis->setTruncateLabels(false);
    }
}

void Plot::matchSeries(std::size_t count) {
    while (series_.size() > count) {
        chart()->removeSeries(series_.back());
        delete series_.back();
        series_.pop_back();
    }
    while (series_.size() < count) {
        auto* series = series_.emplace_back(new QLineSeries);
        chart()->addSeries(series);
        series->attachAxis(acrossAxis_);
        series->attachAxis(upAxis_);
    }
}

void Plot::layOutHeading(const Drawing& drawing) {
    const bool report = purpose_ == Purpose::Report;
    const int line = fontMetrics().height();
    title_ = layout_.hidesSign ? tr("%1 (magnitude)").arg(drawing.title) : drawing.title;
    heading_ = ChartHeading(title_, legendOf(drawing, traces_, palette().text().color()), font(),
                            width(), std::max(height() / line / 5, 2));
    if (const QMargins margins(6, std::max(heading_.height(), readoutRoom_), line + 4,
                               report ? line / 2 : 0);
        margins != chart()->margins()) {
        chart()->setMargins(margins);
    }
    const QString across = report && drawing.isAgainstTime() ? tr("time") : drawing.acrossLabel;
    acrossAxis_->setTitleText(across.toHtmlEscaped());
    upAxis_->setTitleText(layout_.units.size() > 1 ? unitText() : QString());
}

void Plot::fillSeries(const Drawing& drawing) {
    const double tolerance =
        layout_.up.range.width() * straighteningPixels / std::max(area().height(), 1.0);
    auto series = series_.begin();
    // A measurement goes first, so that its noise hides nothing.
    for (const bool measured : {true, false}) {
        for (std::size_t index = 0; index < traces_.size(); ++index) {
            const Curve& curve = *drawing.curves[index];
            if ((curve.kind == CurveKind::Measured) != measured || layout_.marked[index]) {
                continue;
            }
            Trace& trace = traces_[index];
            trace.strokes = curve.path.strokes(projectionOf(curve), area().adjusted(-1, -1, 1, 1));
            if (trace.strokes.size() > mostBroadStrokes) {
                trace.pen.setWidthF(1);
            }
            QList<QPointF>& line = layout_.lines[index];
            const QList<QPointF> whole = line;
            line = straightened(line, tolerance);
            if ((curve.measurement && !curve.measurement->gaps.empty()) ||
                layout_.leavesAxis(line)) {
                // A series is one unbroken line, so it cannot show this curve.
                trace.strokes = brokenStrokesOf(curve, whole, layout_, area(), tolerance);
                continue;
            }
            (*series)->setPen(trace.pen);
            (*series++)->replace(line);
        }
    }
}

} // namespace polhode::ui
