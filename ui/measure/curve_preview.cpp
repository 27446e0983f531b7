#include "ui/measure/curve_preview.h"

#include "ui/document/colors.h"

#include <QPainter>

#include <algorithm>

namespace polhode::ui {
namespace {

/// Each keeps its lowest and highest point, so that a spike shows.
constexpr std::size_t previewStretches = 500;

QString axisEnd(double value, const Unit& unit) {
    return QString("%1 %2")
        .arg(QString::number(unit.fromSi(value), 'g', 5), QString::fromStdString(unit.symbol))
        .trimmed();
}

double shareOfRange(double value, double low, double high) {
    return high > low ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5;
}

} // namespace

CurvePreview::CurvePreview(QWidget* parent) : QWidget(parent) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
}

void CurvePreview::setCurve(const Series& curve, const Unit& unit) {
    outline_.clear();
    update();
    if (curve.empty()) {
        return;
    }
    const std::size_t stride = curve.size() / previewStretches + 1;
    const double* values = curve.y.data();
    for (std::size_t start = 0; start < curve.size(); start += stride) {
        const auto [least, most] =
            std::minmax_element(values + start, values + std::min(start + stride, curve.size()));
        for (const double* point : {std::min(least, most), std::max(least, most)}) {
            outline_.emplace_back(curve.x[point - values], *point);
        }
    }
    const auto [low, high] = std::ranges::minmax(outline_, {}, &QPointF::y);
    for (QPointF& point : outline_) {
        point = {shareOfRange(point.x(), curve.x.front(), curve.x.back()),
                 1 - shareOfRange(point.y(), low.y(), high.y())};
    }
    lowest_ = axisEnd(low.y(), unit);
    highest_ = axisEnd(high.y(), unit);
    first_ = axisEnd(curve.x.front(), siUnit(Dimension::Time));
    last_ = axisEnd(curve.x.back(), siUnit(Dimension::Time));
}

QSize CurvePreview::minimumSizeHint() const {
    return QSize(18, 8) * fontMetrics().height();
}

void CurvePreview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setPen(palette().color(QPalette::Mid));
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
    if (outline_.empty()) {
        return;
    }
    const int gap = fontMetrics().height() / 2;
    const int labels = std::max(fontMetrics().horizontalAdvance(lowest_),
                                fontMetrics().horizontalAdvance(highest_));
    const QRect plot = rect().adjusted(labels + 2 * gap, gap, -gap, -4 * gap);
    painter.drawLine(plot.topLeft(), plot.bottomLeft());
    painter.drawLine(plot.bottomLeft(), plot.bottomRight());

    painter.setPen(palette().color(QPalette::Text));
    const QRect beside(0, plot.top(), labels + gap, plot.height());
    const QRect below(plot.left(), plot.bottom(), plot.width(), 4 * gap);
    painter.drawText(beside, Qt::AlignRight | Qt::AlignTop, highest_);
    painter.drawText(beside, Qt::AlignRight | Qt::AlignBottom, lowest_);
    painter.drawText(below, Qt::AlignLeft | Qt::AlignVCenter, first_);
    painter.drawText(below, Qt::AlignRight | Qt::AlignVCenter, last_);

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(paletteColor(0), 1));
    const QTransform toPlot(plot.width(), 0, 0, plot.height(), plot.left(), plot.top());
    painter.drawPolyline(toPlot.map(outline_));
}

} // namespace polhode::ui
