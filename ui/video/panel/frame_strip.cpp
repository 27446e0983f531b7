#include "ui/video/panel/frame_strip.h"

#include "ui/document/colors.h"
#include "ui/kit/shown_text.h"
#include "ui/video/model/video_player.h"
#include "ui/video/model/video_session.h"
#include "ui/video/panel/video_overlay.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace polhode::ui {
namespace {

/// Pixels. The trim's handles stand outside the frames that are kept, clear of the knob.
constexpr double stripThickness = 6;
constexpr double stripKnob = 6;
constexpr double handleWidth = 7;
constexpr double stripMargin = stripKnob + handleWidth + 1;

} // namespace

FrameStrip::FrameStrip(VideoSession& session, VideoPlayer& player)
    : session_(session), player_(player) {
    setObjectName("video-strip");
    setAccessibleName(tr("Frames"));
    setToolTip(
        tr("Click or drag to go to a frame. Drag a handle to trim the video. Red marks a gap."));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setCursor(Qt::PointingHandCursor);
    connect(&session, &VideoSession::changed, this, &FrameStrip::listGaps);
    connect(&player, &VideoPlayer::frameChanged, this, qOverload<>(&QWidget::update));
}

QSize FrameStrip::sizeHint() const {
    return {8 * fontMetrics().height(), 3 * fontMetrics().height() / 2};
}

void FrameStrip::listGaps() {
    gaps_.clear();
    if (const VideoWork* work = session_.work()) {
        for (const auto& [frames, gap] :
             work->spin ? gapsOf(*work->spin) : std::vector<vision::SpinGapSpan>()) {
            gaps_.push_back({frames, tableText(reasonFor(gap))});
        }
        for (const TrackedPoint& point : work->points) {
            for (const vision::FrameRange& frames : point.losses()) {
                gaps_.push_back({frames, tr("%1 is lost").arg(point.name)});
            }
        }
    }
    update();
}

double FrameStrip::xOf(double frame) const {
    const auto last = static_cast<double>(std::ssize(session_.times()) - 1);
    return stripMargin + (width() - 2 * stripMargin) * frame / std::max(last, 1.0);
}

int FrameStrip::frameAt(double x) const {
    const auto frame = static_cast<int>(std::lround((x - xOf(0)) / (xOf(1) - xOf(0))));
    return std::clamp(frame, 0, session_.work()->frameCount - 1);
}

bool FrameStrip::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto& help = *static_cast<QHelpEvent*>(event);
        for (const auto& [frames, reason] : gaps_) {
            if (help.x() >= xOf(frames.first) - 2 && help.x() <= xOf(frames.last) + 2) {
                const QString where = QString::fromStdString(describeFrames(frames));
                QToolTip::showText(help.globalPos(),
                                   plainToolTip(tr("In %1, %2.").arg(where, reason)));
                return true;
            }
        }
    }
    return QWidget::event(event);
}

void FrameStrip::paintEvent(QPaintEvent* /*event*/) {
    if (!session_.video()) {
        return;
    }
    QPainter painter(this);
    const double middle = height() / 2.0;
    const QColor accent = palette().highlight().color();
    const auto fill = [&](const vision::FrameRange& frames, const QColor& color) {
        painter.fillRect(QRectF(xOf(frames.first) - 1, middle - stripThickness / 2,
                                xOf(frames.last) - xOf(frames.first) + 2, stripThickness),
                         color);
    };
    const vision::FrameRange trim = trim_.value_or(session_.work()->trim);
    fill({0, session_.work()->frameCount - 1}, withOpacity(palette().windowText().color(), 0.15));
    fill(trim, withOpacity(accent, 0.5));
    for (const Gap& gap : gaps_) {
        fill(gap.frames, gapColor);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(palette().window(), 1.5));
    painter.setBrush(palette().placeholderText());
    for (const double left :
         {xOf(trim.first) - stripKnob - handleWidth, xOf(trim.last) + stripKnob}) {
        painter.drawRoundedRect(QRectF(left, 2, handleWidth, height() - 4), 2, 2);
    }
    painter.setBrush(accent);
    painter.drawEllipse(QPointF(xOf(player_.frame()), middle), stripKnob, stripKnob);
}

void FrameStrip::mousePressEvent(QMouseEvent* event) {
    if (!session_.video() || event->button() != Qt::LeftButton) {
        return;
    }
    trim_ = session_.work()->trim;
    const double x = event->position().x();
    const auto isOnHandle = [](double beyond) {
        return beyond >= stripKnob - 2 && beyond <= stripMargin + 1;
    };
    grip_ = isOnHandle(xOf(trim_->first) - x)  ? Grip::First
            : isOnHandle(x - xOf(trim_->last)) ? Grip::Last
                                               : Grip::Knob;
    if (grip_ == Grip::Knob) {
        mouseMoveEvent(event);
    }
}

void FrameStrip::mouseMoveEvent(QMouseEvent* event) {
    if (!trim_ || !session_.video()) {
        return;
    }
    constexpr double toHandle = stripKnob + handleWidth / 2;
    const double x = event->position().x();
    int frame = frameAt(x);
    if (grip_ == Grip::First) {
        frame = trim_->first = std::min(frameAt(x + toHandle), trim_->last);
    } else if (grip_ == Grip::Last) {
        frame = trim_->last = std::max(frameAt(x - toHandle), trim_->first);
    }
    player_.goTo(frame);
    update();
}

void FrameStrip::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const std::optional<vision::FrameRange> trim = std::exchange(trim_, std::nullopt);
    if (trim && session_.video() && *trim != session_.work()->trim) {
        session_.edit([&](VideoWork& work) { work.trim = *trim; });
        player_.goTo(player_.frame());
    }
}

} // namespace polhode::ui
