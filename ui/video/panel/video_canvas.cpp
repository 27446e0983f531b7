#include "ui/video/panel/video_canvas.h"

#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/kit/presentation.h"
#include "ui/video/model/video_player.h"
#include "ui/video/panel/video_overlay.h"
#include "ui/video/panel/video_tools.h"

#include <QKeyEvent>
#include <QPainter>

namespace polhode::ui {
namespace {

constexpr QColor canvasColor(24, 25, 28);
constexpr double mostVideoZoom = 64;
/// One notch of a wheel is 120 steps.
constexpr double zoomPerWheelStep = 1.002;
/// How near the pointer must be to take hold of something, in the widget's pixels.
constexpr double gripReach = 8;
/// A disc that is held still is shown in a square of this many radii.
constexpr double heldRadii = 2.6;
/// From this scale on, each pixel is drawn as a square, so that it can be aimed at.
constexpr double crispScale = 4;
constexpr int framesInLongStep = 10;

} // namespace

VideoCanvas::VideoCanvas(VideoSession& session, VideoPlayer& player, VideoTools& tools)
    : session_(session), player_(player), tools_(tools) {
    setObjectName("video-canvas");
    setAccessibleName(tr("Video"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setMinimumHeight(6 * fontMetrics().height());
    const auto redraw = qOverload<>(&QWidget::update);
    connect(&session, &VideoSession::changed, this, redraw);
    connect(&session, &VideoSession::videoChanged, this, &VideoCanvas::zoomToFit);
    connect(&session.opening(), &JobRunner::progressed, this, redraw);
    connect(&player, &VideoPlayer::pictureChanged, this, redraw);
    connect(&tools, &VideoTools::changed, this, redraw);
    connect(&session.document().run(), &Run::frameChanged, this, [this] {
        if (simulationShown_) {
            update();
        }
    });
}

QSize VideoCanvas::sizeHint() const {
    return QSize(28, 16) * fontMetrics().height();
}

QTransform VideoCanvas::toWidget() const {
    const VideoWork* work = session_.work();
    if (work == nullptr) {
        return {};
    }
    QTransform view =
        QTransform::fromTranslate(width() / 2.0 + pan_.x(), height() / 2.0 + pan_.y());
    if (const vision::SpinFrame* spin = heldStill_ ? work->spinAt(player_.shownFrame()) : nullptr) {
        const double scale = zoom_ * std::min(width(), height()) / heldRadii;
        const Eigen::Matrix2d toUnit = spin->disc.shape().inverse();
        view.scale(scale, scale);
        view.rotateRadians(spin->gap == vision::SpinGap::None ? spin->angle : 0);
        view = QTransform(toUnit(0, 0), toUnit(1, 0), toUnit(0, 1), toUnit(1, 1), 0, 0) * view;
        return view.translate(-spin->disc.centre.x(), -spin->disc.centre.y());
    }
    const double scale = zoom_ * std::min(width() / work->size.x(), height() / work->size.y());
    return view.scale(scale, scale).translate(-work->size.x() / 2, -work->size.y() / 2);
}

void VideoCanvas::zoomToFit() {
    zoom_ = 1;
    pan_ = {};
    update();
}

void VideoCanvas::setHeldStill(bool held) {
    heldStill_ = held;
    zoomToFit();
}

void VideoCanvas::setSimulationShown(bool shown) {
    simulationShown_ = shown;
    update();
}

QString VideoCanvas::emptyText() const {
    if (session_.opening().isRunning()) {
        return tr("Opening…");
    }
    if (session_.video()) {
        return player_.failure();
    }
    return session_.work() == nullptr
               ? tr("Drop a video here.")
               : tr("%1 could not be opened. Its measurements are kept. Drop it here to go on.")
                     .arg(session_.work()->file);
}

QString VideoCanvas::caption() const {
    const VideoWork& work = *session_.work();
    const int frame = player_.shownFrame();
    QString text = tr("%1 s").arg(session_.times()[frame], 0, 'f', 4);
    if (const vision::SpinFrame* spin = work.spinAt(frame)) {
        const double rate = session_.spins()[frame - work.spin->firstFrame];
        const Unit unit = session_.document().units().unitFor(Dimension::AngularSpeed);
        text += " · " + (std::isnan(rate)
                             ? tableText(reasonFor(spin->gap))
                             : QString::number(unit.fromSi(rate), 'f', 1) + ' ' + unitText(unit));
    }
    for (const TrackedPoint& point : work.points) {
        if (frame > point.marks.begin()->first && frame <= point.followedTo &&
            !point.marks.contains(frame)) {
            text += " · " + tr("%1 is lost").arg(point.name);
        }
    }
    return text;
}

void VideoCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), canvasColor);
    painter.setPen(Qt::white);
    const int margin = fontMetrics().height() / 3;
    const QRect inner = rect().adjusted(margin, margin, -margin, -margin);
    if (player_.picture().isNull() || !session_.video()) {
        painter.drawText(inner, Qt::AlignCenter | Qt::TextWordWrap, emptyText());
        return;
    }
    const QTransform view = toWidget();
    painter.setTransform(view);
    painter.setRenderHint(QPainter::SmoothPixmapTransform,
                          heldStill_ || view.determinant() < square(crispScale));
    painter.drawImage(0, 0, player_.picture());
    painter.resetTransform();

    const VideoOverlay overlay(painter, view);
    tools_.paint(overlay, player_.shownFrame());
    if (simulationShown_) {
        overlay.simulation(*session_.work(), player_.shownFrame(),
                           *session_.document().run().frame());
    }
    const QString text = caption();
    const QRect place = painter.boundingRect(inner, Qt::TextWordWrap, text);
    painter.fillRect(place.adjusted(-margin, -margin, margin, margin), QColor(0, 0, 0, 140));
    painter.setPen(Qt::white);
    painter.drawText(inner, Qt::TextWordWrap, text);
}

void VideoCanvas::wheelEvent(QWheelEvent* event) {
    const double zoom =
        std::clamp(zoom_ * std::pow(zoomPerWheelStep, event->angleDelta().y()), 1.0, mostVideoZoom);
    const QPointF pointer = event->position() - QRectF(rect()).center();
    pan_ = zoom > 1 ? pointer + (pan_ - pointer) * zoom / zoom_ : QPointF();
    zoom_ = zoom;
    update();
}

void VideoCanvas::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) {
        panFrom_ = event->position();
    } else if (!player_.picture().isNull()) {
        if (Run& run = session_.document().run(); run.isPlaying()) {
            run.pause();
        }
        const QTransform toPicture = toWidget().inverted();
        tools_.press(player_.shownFrame(), toVec2(toPicture.map(event->position())),
                     gripReach * std::sqrt(std::abs(toPicture.determinant())));
        update();
    }
}

void VideoCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (panFrom_) {
        pan_ += event->position() - *std::exchange(panFrom_, event->position());
    }
    tools_.moveTo(toVec2(toWidget().inverted().map(event->position())));
    update();
}

void VideoCanvas::mouseReleaseEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    if (event->button() == Qt::LeftButton) {
        tools_.release();
    } else {
        panFrom_.reset();
    }
}

int VideoCanvas::stepOf(const QKeyEvent& key) const {
    const int frames = key.modifiers().testFlag(Qt::ShiftModifier) ? framesInLongStep : 1;
    if (tools_.isDragging()) {
        return 0;
    }
    return key.key() == Qt::Key_Right ? frames : key.key() == Qt::Key_Left ? -frames : 0;
}

// These keys are the video's while it has the focus, and not the window's shortcuts.
bool VideoCanvas::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride &&
        (tools_.isDragging() || stepOf(*static_cast<QKeyEvent*>(event)) != 0)) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void VideoCanvas::keyPressEvent(QKeyEvent* event) {
    if (const int step = stepOf(*event); step != 0) {
        player_.goTo(player_.frame() + step);
    } else if (event->key() == Qt::Key_Escape) {
        tools_.cancel();
        update();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace polhode::ui
