#include "ui/charts/annotations.h"

#include "physics/run/channels.h"
#include "ui/document/colors.h"

#include <QCoreApplication>
#include <QPainter>
#include <QPalette>

#include <algorithm>
#include <cmath>

namespace polhode::ui {

namespace {

constexpr double swatchWidth = 14;
constexpr double annotationGap = 5;
constexpr double swatchRoom = swatchWidth + annotationGap;

/// A stroke of the pen, then the label, cut short if `area` is too narrow.
void paintEntry(QPainter& painter, const QRectF& area, const QPen& pen, const QString& label,
                const QColor& ink) {
    const QPointF start(area.left(), area.center().y());
    painter.setPen(pen);
    painter.drawLine(start, start + QPointF(swatchWidth, 0));
    const QRectF text = area.adjusted(swatchRoom, 0, 0, 0);
    painter.setPen(ink);
    painter.drawText(text, Qt::AlignVCenter | Qt::TextSingleLine,
                     QFontMetricsF(painter.font()).elidedText(label, Qt::ElideRight, text.width()));
}

} // namespace

void paintHeading(QPainter& painter, const QPalette& palette, const QRectF& area,
                  const QString& title, std::span<const Curve> curves) {
    const QFont plain = painter.font();
    QFont bold = plain;
    bold.setBold(true);
    const QString shown = QFontMetricsF(bold).elidedText(title, Qt::ElideRight, area.width() / 2);
    painter.setFont(bold);
    painter.setPen(palette.text().color());
    painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine, shown);
    painter.setFont(plain);

    constexpr double between = 2 * annotationGap;
    const auto wanted = [metrics = QFontMetricsF(plain)](const Curve& curve) {
        return std::ceil(metrics.horizontalAdvance(curve.label)) + 1;
    };
    double room = area.width() - QFontMetricsF(bold).horizontalAdvance(shown);
    double needed = 0;
    for (const Curve& curve : curves) {
        room -= swatchRoom + between;
        needed += wanted(curve);
    }
    if (room <= 0 || needed == 0) {
        return;
    }
    const double squeeze = std::min(1.0, room / needed);
    double x = area.right() - squeeze * needed -
               static_cast<double>(curves.size()) * (swatchRoom + between);
    for (const Curve& curve : curves) {
        const QRectF entry(x + between, area.top(), swatchRoom + squeeze * wanted(curve),
                           area.height());
        paintEntry(painter, entry, curve.pen, curve.label, palette.text().color());
        x = entry.right();
    }
}

void paintCursor(QPainter& painter, const QPalette& palette, const QRectF& plot, double x) {
    QColor veil = palette.base().color();
    veil.setAlphaF(0.5F);
    // A curve along the edge of the plot is half outside it.
    const QRectF later(QPointF(x, plot.top()), plot.bottomRight());
    painter.fillRect(later.adjusted(0, -1, 1, 1), veil);
    painter.setPen(QPen(palette.text(), 1));
    painter.drawLine(later.topLeft(), later.bottomLeft());
}

void paintHitMarks(QPainter& painter, const QRectF& plot, std::span<const double> xs) {
    constexpr double notch = 3;
    // With more than one line in this many pixels, they would hide the curves.
    constexpr double pixelsPerLine = 12;
    const bool sparse = static_cast<double>(xs.size()) * pixelsPerLine < plot.width();
    QColor faint = hitColor;
    faint.setAlphaF(0.16F);
    painter.setPen(Qt::NoPen);
    painter.setBrush(hitColor);
    for (const double x : xs) {
        if (sparse) {
            painter.fillRect(QRectF(x - 0.5, plot.top(), 1, plot.height()), faint);
        }
        const double top = plot.top() - 2 * notch;
        painter.drawPolygon(
            QPolygonF(QList<QPointF>{{x - notch, top}, {x + notch, top}, {x, plot.top()}}));
    }
}

QList<ReadoutRow> readoutOf(const Frame& sample, std::span<const Curve> curves) {
    QList<ReadoutRow> rows{{QPen(Qt::NoPen), QCoreApplication::translate("Chart", "time"),
                            QString::number(sample.time, 'f', 2) + " s"}};
    for (const Curve& curve : curves) {
        const double value = curve.unit.fromSi(readChannel(sample, curve.channel));
        if (!std::isnan(value)) {
            rows.push_back(
                {curve.pen, curve.label,
                 QString::number(value, 'g', 5) + ' ' + QString::fromStdString(curve.unit.symbol)});
        }
    }
    return rows;
}

void paintReadout(QPainter& painter, const QPalette& palette, const QRectF& plot, double x,
                  const QList<ReadoutRow>& rows) {
    painter.setPen(palette.placeholderText().color());
    painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom()));

    const QFontMetricsF metrics(painter.font());
    double labelWidth = 0;
    double valueWidth = 0;
    for (const ReadoutRow& row : rows) {
        labelWidth = std::max(labelWidth, metrics.horizontalAdvance(row.label) + 1);
        valueWidth = std::max(valueWidth, metrics.horizontalAdvance(row.value));
    }
    labelWidth = swatchRoom + std::min(labelWidth, plot.width() / 3);
    QRectF box(x + annotationGap, plot.top(), labelWidth + valueWidth + 4 * annotationGap,
               static_cast<double>(rows.size()) * metrics.height() + 2 * annotationGap);
    if (box.right() > plot.right()) {
        box.moveRight(std::max(x - annotationGap, box.width()));
    }
    painter.setPen(palette.mid().color());
    QColor veil = palette.base().color();
    veil.setAlphaF(0.88F);
    painter.setBrush(veil);
    painter.drawRoundedRect(box, 3, 3);

    QRectF line(box.left() + annotationGap, box.top() + annotationGap,
                box.width() - 2 * annotationGap, metrics.height());
    for (const ReadoutRow& row : rows) {
        paintEntry(painter, {line.topLeft(), QSizeF(labelWidth, line.height())}, row.pen, row.label,
                   palette.text().color());
        painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, row.value);
        line.translate(0, line.height());
    }
}

} // namespace polhode::ui
