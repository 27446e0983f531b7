#include "ui/timeline/timeline.h"

#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/document/scale.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace polhode::ui {

Timeline::Timeline(Document& document, QWidget* parent) : QWidget(parent), run_(document.run()) {
    setAccessibleName(tr("Timeline"));
    setToolTip(tr("Simulated time since the start"));
    connect(&run_, &Run::frameChanged, this, qOverload<>(&QWidget::update));
    connect(&run_, &Run::speedChanged, this, qOverload<>(&QWidget::update));
}

QString Timeline::timeText() const {
    // The last figure turns over about a hundred times a second, until that needs five decimals.
    const double decimals = std::clamp(2 - std::round(std::log10(run_.speed())), 2.0, 5.0);
    return tr("%1 s").arg(run_.frame()->time, 0, 'f', static_cast<int>(decimals));
}

QString Timeline::thinningText() const {
    const Recording& recording = run_.recording();
    return recording.stride() == 1 ? QString()
                                   : tr("1 sample in %1 is kept before %2 s")
                                         .arg(recording.stride())
                                         .arg(recording.thinnedUntil(), 0, 'f', 0);
}

QSize Timeline::sizeHint() const {
    return QSize(20, 2) * fontMetrics().height();
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const double line = fontMetrics().height();
    QRectF area = QRectF(rect()).adjusted(0.75 * line, 0, -0.75 * line, 0);

    QFont large = font();
    large.setPointSizeF(1.4 * QFontInfo(font()).pointSizeF());
    large.setBold(true);
    const QString time = timeText();
    painter.setFont(large);
    painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, time);
    // Sized for noughts, so that the ruler holds still as the figures change.
    const QString widest(std::max<qsizetype>(time.size(), 7), '0');
    area.setRight(area.right() - QFontMetricsF(large).horizontalAdvance(widest) - line);

    painter.setFont(font());
    if (const QString thinning = thinningText(); !thinning.isEmpty()) {
        painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, thinning);
        area.setRight(area.right() - fontMetrics().horizontalAdvance(thinning) - line);
    }
    paintRuler(painter, area);
}

void Timeline::paintRuler(QPainter& painter, const QRectF& area) const {
    const double time = run_.frame()->time;
    const Scale scale = timeScale(time);
    QColor faint = palette().windowText().color();
    faint.setAlphaF(0.15F);
    constexpr double thickness = 3;
    const QRectF track(area.left(), area.top() + area.height() / 4, area.width(), thickness);
    painter.fillRect(track, faint);
    painter.fillRect(QRectF(track.topLeft(), QSizeF(track.width() * time / scale.high, thickness)),
                     palette().highlight());

    painter.setPen(palette().placeholderText().color());
    const auto steps = static_cast<int>(std::lround(scale.high / scale.step));
    for (int step = 0; step < steps; ++step) {
        const QPointF foot(track.left() + track.width() * step / steps, track.bottom());
        painter.fillRect(QRectF(foot, QSizeF(1, area.height() / 2)), faint);
        painter.drawText(QRectF(foot + QPointF(4, 1), area.bottomRight()), Qt::AlignLeft,
                         tr("%1 s").arg(step * scale.step));
    }
}

} // namespace polhode::ui
