#include "ui/charts/plot.h"

#include <QCategoryAxis>
#include <QGraphicsLayout>
#include <QLineSeries>

#include <algorithm>
#include <cmath>

namespace polhode::ui {

namespace {

/// About the width of a line, so that a fast wobble fills its band.
constexpr double pixelsPerSlice = 2;

/// Too little to see. Each segment is stroked on its own, and most of a smooth curve's can go.
constexpr double straighteningPixels = 0.15;

/// Laying out an axis is the dearest thing that a chart does, so it happens only on a change.
void setAxisScale(QCategoryAxis& axis, Scale& present, const Scale& wanted, const QString& unit) {
    const int decimals = std::max(0, static_cast<int>(-std::floor(std::log10(wanted.step))));
    constexpr double longestPlainNumber = 1e7;
    constexpr double tickRounding = 1e-6; // in steps
    const bool huge = std::max(-wanted.low, wanted.high) >= longestPlainNumber;
    QStringList labels;
    QList<double> values;
    for (auto tick = std::llround(std::ceil(wanted.low / wanted.step - tickRounding));
         static_cast<double>(tick) <= wanted.high / wanted.step + tickRounding; ++tick) {
        const double value = static_cast<double>(tick) * wanted.step;
        const QString number = QString::number(value, huge ? 'g' : 'f', huge ? 7 : decimals);
        labels.append((number + ' ' + unit).trimmed());
        values.append(std::clamp(value, wanted.low, wanted.high));
    }
    if (present == wanted && axis.categoriesLabels() == labels) {
        return;
    }
    present = wanted;
    // The last goes first, so that no category is left to be joined to its neighbour.
    while (axis.count() > 0) {
        axis.remove(axis.categoriesLabels().constLast());
    }
    axis.setRange(wanted.low, wanted.high);
    axis.setStartValue(wanted.low - wanted.step);
    for (qsizetype i = 0; i < labels.size(); ++i) {
        axis.append(labels[i], values[i]);
    }
}

Scale scaleHolding(std::span<const Curve* const> curves, int steps) {
    double low = infinity;
    double high = -infinity;
    for (const Curve* curve : curves) {
        if (!curve->envelope.empty()) {
            low = std::min(low, curve->unit.fromSi(curve->envelope.lowest()));
            high = std::max(high, curve->unit.fromSi(curve->envelope.highest()));
        }
    }
    return low <= high ? valueScale(low, high, steps) : valueScale(0, 0, steps);
}

QStringList unitsOf(std::span<const Curve> curves) {
    QStringList units;
    for (const Curve& curve : curves) {
        units.push_back(QString::fromStdString(curve.unit.symbol));
    }
    units.removeDuplicates();
    return units;
}

} // namespace

Plot::Plot(QWidget* parent)
    : QChartView(parent), timeAxis_(new QCategoryAxis), valueAxis_(new QCategoryAxis) {
    setFrameShape(QFrame::NoFrame);
    setRenderHint(QPainter::Antialiasing);
    setInteractive(false);
    setFocusPolicy(Qt::NoFocus);
    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->addAxis(timeAxis_, Qt::AlignBottom);
    chart()->addAxis(valueAxis_, Qt::AlignLeft);
    takePalette();
}

void Plot::draw(std::span<const Curve> live, std::span<const Curve> kept, double time) {
    std::vector<const Curve*> curves;
    for (const std::span<const Curve> run : {live, kept}) {
        for (const Curve& curve : run) {
            curves.push_back(&curve);
        }
    }
    matchSeries(curves);
    units_ = unitsOf(live);
    // One unit stands by each number; several that share the axis stand beside it.
    const bool mixed = units_.size() > 1;
    valueAxis_->setTitleText(mixed ? unitText() : QString());
    // From the widget's height and not the plot's, which the axes themselves change.
    const int steps = std::clamp(height() / fontMetrics().height() / 2 - 1, 2, 8);
    setAxisScale(*timeAxis_, times_, timeScale(time), "s");
    setAxisScale(*valueAxis_, values_, scaleHolding(curves, steps), mixed ? QString() : unitText());

    chart()->layout()->activate();

    const double tolerance =
        (values_.high - values_.low) * straighteningPixels / std::max(area().height(), 1.0);
    const double resolution = times_.high * pixelsPerSlice / std::max(width(), 1);
    for (std::size_t index = 0; index < curves.size(); ++index) {
        QList<QPointF> line = curves[index]->envelope.points(resolution);
        for (QPointF& point : line) {
            point.setY(curves[index]->unit.fromSi(point.y()));
        }
        series_[index]->replace(straightened(line, tolerance));
    }
}

QRectF Plot::area() const {
    return chart()->plotArea();
}

double Plot::timeAt(double x) const {
    return (x - area().left()) / area().width() * times_.high;
}

double Plot::xOf(double time) const {
    return area().left() + time / times_.high * area().width();
}

QList<QPointF> Plot::points(std::size_t curve) const {
    return curve < series_.size() ? series_[curve]->points() : QList<QPointF>();
}

QString Plot::unitText() const {
    return units_.join(", ");
}

void Plot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        takePalette();
    }
    QChartView::changeEvent(event);
}

void Plot::takePalette() {
    QColor ink = palette().text().color();
    ink.setAlphaF(0.7F);
    QColor rule = ink;
    rule.setAlphaF(0.1F);
    QFont small = font();
    small.setPointSizeF(0.92 * QFontInfo(font()).pointSizeF());
    setBackgroundBrush(palette().base());
    for (QCategoryAxis* axis : {timeAxis_, valueAxis_}) {
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setLabelsFont(small);
        axis->setTitleFont(small);
        axis->setLabelsColor(ink);
        axis->setTitleBrush(ink);
        axis->setGridLineColor(rule);
        axis->setLineVisible(false);
        axis->setTruncateLabels(false);
    }
    // The top margin is the heading's line.
    chart()->setMargins({6, 2 * fontMetrics().height(), fontMetrics().height() + 4, 0});
}

void Plot::matchSeries(std::span<const Curve* const> curves) {
    while (series_.size() > curves.size()) {
        chart()->removeSeries(series_.back());
        delete series_.back();
        series_.pop_back();
    }
    while (series_.size() < curves.size()) {
        auto* series = series_.emplace_back(new QLineSeries);
        chart()->addSeries(series);
        series->attachAxis(timeAxis_);
        series->attachAxis(valueAxis_);
        // Attaching a series may move the axes.
        times_ = values_ = {0, 0, 0};
    }
    for (std::size_t index = 0; index < curves.size(); ++index) {
        series_[index]->setPen(curves[index]->pen);
    }
}

} // namespace polhode::ui
