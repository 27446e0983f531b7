#include "ui/timeline/timeline.h"

#include "ui/document/colors.h"
#include "ui/document/document.h"
#include "ui/document/run.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace polhode::ui {

namespace {

constexpr double trackThickness = 4;
constexpr double knobRadius = 6;
/// Pixels: how far a hit's tick stands out of the track, and how near a click must come to it.
constexpr double hitTickOverhang = 4;
constexpr double hitTickReach = 4;

} // namespace

Timeline::Timeline(Document& document, QWidget* parent) : QWidget(parent), run_(document.run()) {
    setAccessibleName(tr("Timeline"));
    setMouseTracking(true);
    connect(&run_, &Run::frameChanged, this, qOverload<>(&QWidget::update));
    connect(&run_, &Run::frameChanged, this, &Timeline::updateToolTip);
    connect(&run_, &Run::speedChanged, this, qOverload<>(&QWidget::update));
    updateToolTip();
}

QString Timeline::timeText() const {
    // The last figure turns over about a hundred times a second, until that needs five decimals.
    const double fewest = run_.isInThePast() && !run_.isPlaying() ? 3 : 2;
    const double decimals = std::clamp(2 - std::round(std::log10(run_.speed())), fewest, 5.0);
    return tr("%1 s").arg(run_.frame()->time, 0, 'f', static_cast<int>(decimals));
}

QString Timeline::thinningText() const {
    QStringList parts;
    const Reach& reach = run_.reach();
    if (reach.earliest > 0) {
        parts.append(tr("Rewinds as far as %1 s").arg(reach.earliest, 0, 'f', 1));
    }
    if (const Recording& recording = run_.recording(); recording.stride() > 1) {
        parts.append(tr("1 sample in %1 is kept before %2 s")
                         .arg(recording.stride())
                         .arg(recording.thinnedUntil(), 0, 'f', 0));
    }
    std::int64_t keptStride = 1;
    for (const KeptRun& kept : run_.kept()) {
        keptStride = std::max(keptStride, kept.recording.stride());
    }
    if (keptStride > 1) {
        parts.append(tr("A kept run has 1 sample in %1").arg(keptStride));
    }
    if (reach.longestReplay > 0) {
        parts.append(tr("Checkpoints are %1 s apart").arg(reach.longestReplay));
    }
    return parts.join(" · ");
}

double Timeline::xOf(double time) const {
    const QRectF area = ruler();
    return area.left() + area.width() * time / scale().high;
}

QSize Timeline::sizeHint() const {
    return QSize(20, 2) * fontMetrics().height();
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setFont(clockFont());
    painter.drawText(inner(), Qt::AlignRight | Qt::AlignVCenter, timeText());
    painter.setFont(font());
    painter.setPen(palette().placeholderText().color());
    painter.drawText(inner().adjusted(0, 0, -clockWidth(), 0), Qt::AlignRight | Qt::AlignVCenter,
                     note());
    paintRuler(painter);
}

// Beside the ruler, the mouse is left to the dock whose title bar this is.
void Timeline::mousePressEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (event->button() != Qt::LeftButton || x > ruler().right() + knobRadius) {
        event->ignore();
        return;
    }
    drag_ = Drag{ruler(), run_.frame()->time};
    grabKeyboard();
    if (const auto hit = hitNear(x)) {
        drag_->heldAt = x;
        run_.seek(*hit);
    } else {
        seekTo(x);
    }
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (drag_) {
        if (!drag_->heldAt || std::abs(x - *drag_->heldAt) > hitTickReach) {
            drag_->heldAt.reset();
            seekTo(x);
        }
        return;
    }
    setCursor(x > ruler().right() + knobRadius ? Qt::ArrowCursor : Qt::PointingHandCursor);
    event->ignore();
}

void Timeline::mouseReleaseEvent(QMouseEvent* event) {
    if (drag_ && event->button() == Qt::LeftButton) {
        endDrag();
    } else {
        event->ignore();
    }
}

bool Timeline::event(QEvent* event) {
    // During a drag, Esc is for the drag and not for the window's shortcuts.
    if (drag_ && event->type() == QEvent::ShortcutOverride) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void Timeline::keyPressEvent(QKeyEvent* event) {
    if (drag_ && event->key() == Qt::Key_Escape) {
        run_.seek(drag_->from);
        endDrag();
    }
}

QFont Timeline::clockFont() const {
    QFont large = font();
    large.setPointSizeF(1.4 * QFontInfo(font()).pointSizeF());
    large.setBold(true);
    return large;
}

QRectF Timeline::inner() const {
    const double margin = 0.75 * fontMetrics().height();
    return QRectF(rect()).adjusted(margin, 0, -margin, 0);
}

/// Sized for zeros, so that the ruler holds still as the figures change.
double Timeline::clockWidth() const {
    const QString widest(std::max<qsizetype>(timeText().size(), 8), '0');
    return QFontMetricsF(clockFont()).horizontalAdvance(widest) + fontMetrics().height();
}

QString Timeline::note() const {
    return fontMetrics().elidedText(thinningText(), Qt::ElideRight, width() * 2 / 5);
}

QRectF Timeline::ruler() const {
    if (drag_) {
        return drag_->ruler;
    }
    const QString text = note();
    const double noteWidth =
        text.isEmpty() ? 0 : fontMetrics().horizontalAdvance(text) + fontMetrics().height();
    return inner().adjusted(0, 0, -clockWidth() - noteWidth, 0);
}

Scale Timeline::scale() const {
    return timeScale(std::max(run_.reach().end, run_.frame()->time));
}

void Timeline::paintRuler(QPainter& painter) const {
    const QRectF area = ruler();
    const Scale times = scale();
    const double time = run_.frame()->time;
    const QColor faint = withOpacity(palette().windowText().color(), 0.15);
    const QColor accent = palette().highlight().color();
    const double top = area.top() + area.height() / 4 - 1;
    const auto fill = [&](double from, double to, const QColor& color) {
        painter.fillRect(QRectF(xOf(from), top, xOf(to) - xOf(from), trackThickness), color);
    };
    const Reach& reach = run_.reach();
    fill(0, times.high, faint);
    fill(reach.earliest, reach.end, withOpacity(accent, 0.4));
    fill(reach.earliest, time, accent);

    const auto steps = static_cast<int>(std::lround(times.high / times.step));
    double writtenTo = -infinity;
    for (int step = 0; step < steps; ++step) {
        const QPointF foot(area.left() + area.width() * step / steps, top + trackThickness);
        painter.fillRect(QRectF(foot, QSizeF(1, area.height() / 2)), faint);
        // In large type there is not room for every number.
        const QString text = tr("%1 s").arg(step * times.step);
        if (const double end = foot.x() + 8 + painter.fontMetrics().horizontalAdvance(text);
            foot.x() >= writtenTo && end <= area.right() + 4) {
            painter.drawText(QRectF(foot + QPointF(4, 2), area.bottomRight()), Qt::AlignLeft, text);
            writtenTo = end;
        }
    }

    paintHits(painter, top);

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(palette().window(), 1.5));
    painter.setBrush(accent);
    painter.drawEllipse(QPointF(xOf(time), top + trackThickness / 2), knobRadius, knobRadius);
}

void Timeline::paintHits(QPainter& painter, double top) const {
    const QRectF area = ruler();
    const double pixelsPerSecond = area.width() / scale().high;
    for (const Hit& hit : run_.hits()) {
        const double x = std::round(area.left() + pixelsPerSecond * hit.time);
        painter.fillRect(
            QRectF(x - 1, top - hitTickOverhang, 2, trackThickness + 2 * hitTickOverhang),
            hitColor);
    }
}

std::optional<double> Timeline::hitNear(double x) const {
    const QRectF area = ruler();
    const double time = (x - area.left()) / area.width() * scale().high;
    const auto nearest = std::ranges::min_element(
        run_.hits(), {}, [time](const Hit& hit) { return std::abs(hit.time - time); });
    if (nearest == run_.hits().end() || std::abs(xOf(nearest->time) - x) > hitTickReach) {
        return std::nullopt;
    }
    return nearest->time;
}

void Timeline::seekTo(double x) {
    const QRectF area = ruler();
    run_.seek((x - area.left()) / area.width() * scale().high);
}

void Timeline::endDrag() {
    drag_.reset();
    releaseKeyboard();
    update();
}

void Timeline::updateToolTip() {
    const QString tip = tr("Click or drag to go back in time. Playing on repeats the run,\n"
                           "and an edit starts a new future. History takes at most %1 MB.")
                            .arg(run_.budget().total >> 20U);
    const QString hits =
        run_.hits().empty() ? QString() : tr("Orange ticks are hits: click one to go to it.\n");
    setToolTip((tip + '\n' + hits + thinningText()).trimmed());
}

} // namespace polhode::ui
