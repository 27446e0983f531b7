#include "ui/studies/tournament/win_chart.h"

#include "physics/scene/things.h"
#include "ui/document/colors.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace polhode::ui {

namespace {

// In lines of text.
constexpr double winLegendHeight = 1.8;
constexpr double winLaneHeight = 1.5;
constexpr double winAxisHeight = 1.4;
/// More tops than this share the height of this many.
constexpr std::size_t mostWinLanes = 6;

QColor asOverFinish(QColor color) {
    color.setAlphaF(0.45F);
    return color;
}

void paintWinInterval(QPainter& painter, const QColor& ink, double from, double to, double y) {
    constexpr double serif = 3.5;
    painter.setPen(QPen(ink, 1.3));
    painter.drawLine(QPointF(from, y), QPointF(to, y));
    for (const double x : {from, to}) {
        painter.drawLine(QPointF(x, y - serif), QPointF(x, y + serif));
    }
}

} // namespace

WinChart::WinChart(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Win rates"));
    setToolTip(tr("Each top's share of the rounds or matches that it played, by the last finish.\n"
                  "The whisker is the 95% Wilson interval of its win rate."));
}

void WinChart::display(const Scene& scene, const TournamentSummary& summary) {
    bars_.clear();
    for (const TopRecord& record : summary.tops) {
        bars_.push_back({QString::fromStdString(nameOf(scene, record.top)),
                         colorOf(scene, record.top), record});
    }
    const auto lanes = static_cast<double>(std::min(bars_.size(), mostWinLanes));
    const double lines = winLegendHeight + lanes * winLaneHeight + winAxisHeight;
    setFixedHeight(static_cast<int>(std::ceil(lines * fontMetrics().height())));
    update();
}

void WinChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setRenderHint(QPainter::Antialiasing);
    const double line = fontMetrics().height();
    const double margin = line / 2;
    int nameWidth = 0;
    for (const Bar& bar : bars_) {
        nameWidth = std::max(nameWidth, fontMetrics().horizontalAdvance(bar.name) + 1);
    }
    nameWidth = std::min(nameWidth, width() / 4);
    const QRectF plot = QRectF(rect()).adjusted(nameWidth + 2 * margin, winLegendHeight * line,
                                                -1.3 * line, -winAxisHeight * line);
    paintLegend(painter, {margin, 0, width() - 2 * margin, plot.top()});
    paintAxis(painter, plot);
    QRectF lane = plot;
    lane.setHeight(plot.height() / static_cast<double>(std::max<std::size_t>(bars_.size(), 1)));
    for (const Bar& bar : bars_) {
        painter.setPen(palette().text().color());
        painter.drawText(QRectF(margin, lane.top(), nameWidth, lane.height()),
                         Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(bar.name, Qt::ElideRight, nameWidth));
        paintBar(painter, lane, bar);
        lane.translate(0, lane.height());
    }
}

void WinChart::paintLegend(QPainter& painter, const QRectF& area) const {
    const QColor ink = palette().text().color();
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(ink);
    painter.drawText(area, Qt::AlignVCenter, tr("Win rate"));
    painter.setFont(font());

    double right = area.right();
    const auto label = [&](const QString& text) {
        painter.setPen(ink);
        painter.drawText(QRectF(area.topLeft(), QPointF(right, area.bottom())),
                         Qt::AlignVCenter | Qt::AlignRight, text);
        const QRectF swatch(right - fontMetrics().horizontalAdvance(text) - 19,
                            area.center().y() - 4, 14, 8);
        right = swatch.left() - 12;
        return swatch;
    };
    const QRectF whisker = label(tr("95%"));
    paintWinInterval(painter, ink, whisker.left(), whisker.right(), whisker.center().y());
    const QColor grey = palette().text().color();
    painter.fillRect(label(tr("over")), asOverFinish(grey));
    painter.fillRect(label(tr("spin")), grey);
}

void WinChart::paintAxis(QPainter& painter, const QRectF& plot) const {
    const double line = fontMetrics().height();
    QColor grid = palette().text().color();
    grid.setAlphaF(0.12F);
    painter.setPen(palette().placeholderText().color());
    for (const int percent : {0, 25, 50, 75, 100}) {
        const double x = std::round(plot.left() + plot.width() * percent / 100);
        painter.fillRect(QRectF(x, plot.top(), 1, plot.height()), grid);
        painter.drawText(QRectF(x - 2 * line, plot.bottom(), 4 * line, 1.2 * line), Qt::AlignCenter,
                         tr("%1%").arg(percent));
    }
}

void WinChart::paintBar(QPainter& painter, const QRectF& lane, const Bar& bar) const {
    const TopRecord& record = bar.record;
    if (record.bouts == 0) {
        return;
    }
    const double perWin = lane.width() / record.bouts;
    const QRectF spin(lane.left(), lane.top() + lane.height() / 6, perWin * record.spinWins,
                      lane.height() * 2 / 3);
    painter.fillRect(spin, bar.color);
    painter.fillRect(QRectF(spin.topRight(), QSizeF(perWin * record.overWins, spin.height())),
                     asOverFinish(bar.color));
    paintWinInterval(painter, palette().text().color(),
                     lane.left() + lane.width() * record.rate().low,
                     lane.left() + lane.width() * record.rate().high, lane.center().y());
}

} // namespace polhode::ui
