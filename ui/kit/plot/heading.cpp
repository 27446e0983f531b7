#include "ui/kit/plot/heading.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <utility>

namespace polhode::ui {

namespace {

constexpr double swatchWidth = 14;
constexpr double entryGap = 10;
constexpr double headingInset = 12;

QFont emboldened(QFont font) {
    font.setBold(true);
    return font;
}

/// Nothing for an entry that is no curve's.
double swatchRoomOf(const LegendEntry& entry) {
    return entry.pen.style() == Qt::NoPen ? 0 : swatchRoom;
}

/// In whole steps, so that the entries hold still while their last digits come and go.
double valueRoomOf(const LegendEntry& entry, const QFont& font) {
    const QFontMetricsF bold(emboldened(font));
    const double step = bold.height();
    return entry.value.isEmpty()
               ? 0
               : step * std::ceil(bold.horizontalAdvance(' ' + entry.value) / step);
}

} // namespace

void paintMarker(QPainter& painter, const QPen& pen, Swatch swatch, const QPointF& centre) {
    constexpr double dotRadius = 1.8;
    constexpr double arm = 3.5;
    const QPointF half(swatchWidth / 2, 0);
    painter.setPen(pen);
    switch (swatch) {
    case Swatch::Line:
        painter.drawLine(centre - half, centre + half);
        break;
    case Swatch::Band:
        painter.setBrush(bandColor(pen));
        painter.drawRect(QRectF(centre - half - QPointF(0, arm), centre + half + QPointF(0, arm)));
        break;
    case Swatch::Dot:
        painter.setPen(Qt::NoPen);
        painter.setBrush(pen.color());
        painter.drawEllipse(centre, dotRadius, dotRadius);
        break;
    case Swatch::Cross:
        painter.drawLine(centre - QPointF(arm, arm), centre + QPointF(arm, arm));
        painter.drawLine(centre - QPointF(arm, -arm), centre + QPointF(arm, -arm));
        break;
    }
}

QColor bandColor(const QPen& pen) {
    QColor color = pen.color();
    color.setAlphaF(0.55F);
    return color;
}

void paintEntry(QPainter& painter, const QRectF& area, const LegendEntry& entry,
                const QColor& ink) {
    paintMarker(painter, entry.pen, entry.swatch,
                {area.left() + swatchWidth / 2, area.center().y()});
    constexpr int flags = Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip;
    const QFont plain = painter.font();
    const QFontMetricsF metrics(plain);
    const QRectF text = area.adjusted(swatchRoomOf(entry), 0, 0, 0);
    const QString label =
        metrics.elidedText(entry.label, Qt::ElideRight, text.width() - valueRoomOf(entry, plain));
    painter.setPen(ink);
    painter.drawText(text, flags, label);
    painter.setFont(emboldened(plain));
    painter.drawText(text.translated(metrics.horizontalAdvance(label + ' '), 0), flags,
                     entry.value);
    painter.setFont(plain);
}

ChartHeading::ChartHeading(const QString& title, QList<LegendEntry> entries, const QFont& font,
                           double width, int mostLines, double indent)
    : font_(font), entries_(std::move(entries)), indent_(std::max(indent, headingInset)) {
    const QFontMetricsF bold(emboldened(font));
    const double end = width - headingInset;
    title_ = bold.elidedText(title, Qt::ElideRight, entries_.empty() ? end : 0.6 * end);
    const double start = headingInset + bold.horizontalAdvance(title_) + entryGap;

    double widestLabel = end - indent_ - swatchRoom;
    flow(start, end, widestLabel);
    while (lines_ > mostLines && widestLabel > bold.height()) {
        widestLabel *= 0.85;
        flow(start, end, widestLabel);
    }
    lines_ = std::min(lines_, mostLines);
    places_.removeIf([this](const QRectF& place) { return place.bottom() > height(); });
    if (lines_ == 1 && !places_.empty() && entries_.front().value.isEmpty()) {
        const double spare = end - places_.back().right();
        for (QRectF& place : places_) {
            place.translate(spare, 0);
        }
    }
}

int ChartHeading::height() const {
    return (lines_ + 1) * QFontMetrics(font_).height();
}

void ChartHeading::paint(QPainter& painter, const QColor& ink) const {
    const double line = QFontMetrics(font_).height();
    painter.setFont(emboldened(font_));
    painter.setPen(ink);
    painter.drawText(QRectF(headingInset, line / 2, 1, line),
                     Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip, title_);
    painter.setFont(font_);
    for (qsizetype index = 0; index < places_.size(); ++index) {
        paintEntry(painter, places_[index], entries_[index], ink);
    }
}

void ChartHeading::flow(double start, double end, double widestLabel) {
    const QFontMetricsF metrics(font_);
    const double line = QFontMetrics(font_).height();
    places_.clear();
    lines_ = 1;
    double x = start;
    for (const LegendEntry& entry : std::as_const(entries_)) {
        const double width =
            swatchRoomOf(entry) + valueRoomOf(entry, font_) +
            std::min(std::ceil(metrics.horizontalAdvance(entry.label)) + 1, widestLabel);
        if (x + width > end) {
            x = indent_;
            ++lines_;
        }
        places_.emplace_back(x, (lines_ - 0.5) * line, width, line);
        x += width + entryGap;
    }
}

} // namespace polhode::ui
