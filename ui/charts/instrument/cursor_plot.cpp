#include "ui/charts/instrument/cursor_plot.h"

#include <QApplication>
#include <QMouseEvent>

#include <algorithm>
#include <cmath>
#include <utility>

namespace polhode::ui {

namespace {

constexpr double zoomPerNotch = 1.3;
constexpr double cursorGripPixels = 5;

/// Moved by `shift`, as far as `whole` allows.
Interval shiftedWithin(const Interval& range, double shift, const Interval& whole) {
    const double low = std::max(std::min(range.low + shift, whole.high - range.width()), whole.low);
    return {low, low + range.width()};
}

/// What lies at `share` of the range stays there. Absent once it would hold the whole.
std::optional<Interval> zoomedWithin(const Interval& range, double factor, double share,
                                     const Interval& whole) {
    // Any closer, and doubles could not tell the ticks apart.
    const double narrowest = std::max({1e-8 * whole.width(), 1e-12 * std::abs(whole.high)});
    const double width = std::max(range.width() / factor, narrowest);
    if (width >= whole.width() * (1 - 1e-9)) {
        return std::nullopt;
    }
    const double low = range.at(share) - share * width;
    return shiftedWithin({low, low + width}, 0, whole);
}

} // namespace

CursorPlot::CursorPlot(QWidget* parent) : Plot(parent) {
    viewport()->setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
}

void CursorPlot::setZoom(const Zoom& zoom) {
    if (std::exchange(zoom_, zoom) != zoom) {
        Q_EMIT outdated();
    }
}

void CursorPlot::zoomBy(double factor, const QPointF& about) {
    const QRectF plot = area();
    const PlotLayout& shown = plotLayout();
    Zoom zoom{zoomedWithin(shown.across.range, factor, (about.x() - plot.left()) / plot.width(),
                           shown.wholeAcross)};
    if (zoomsValues()) {
        zoom.up = zoomedWithin(shown.up.range, factor, (plot.bottom() - about.y()) / plot.height(),
                               shown.wholeUp);
    }
    setZoom(zoom);
}

void CursorPlot::setCursors(std::vector<double> times) {
    if (times != cursors_) {
        cursors_ = std::move(times);
        viewport()->update();
        Q_EMIT cursorsChanged();
    }
}

std::optional<QPointF> CursorPlot::mouse() const {
    return mouse_ && area().adjusted(0, -area().top(), 0, 0).contains(*mouse_) ? mouse_
                                                                               : std::nullopt;
}

void CursorPlot::wheelEvent(QWheelEvent* event) {
    // Anywhere else, and sideways, it scrolls the panel.
    event->setAccepted(event->angleDelta().y() != 0 && area().contains(event->position()));
    if (event->isAccepted()) {
        const double notches = event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep};
        zoomBy(std::pow(zoomPerNotch, notches), event->position());
        Q_EMIT touched();
    }
}

void CursorPlot::mousePressEvent(QMouseEvent* event) {
    Q_EMIT touched();
    cursorsBeforeClick_ = cursors_;
    const QPointF at = event->position();
    if (event->button() == Qt::LeftButton &&
        area().adjusted(-cursorGripPixels, 0, cursorGripPixels, 0).contains(at)) {
        drag_ = Drag{at, zoom_, cursorWithin(cursorGripPixels, at.x())};
        grabKeyboard();
    }
}

void CursorPlot::mouseMoveEvent(QMouseEvent* event) {
    mouse_ = event->position();
    if (!drag_) {
        viewport()->setCursor(mouse() && cursorWithin(cursorGripPixels, mouse_->x())
                                  ? Qt::SplitHCursor
                                  : Qt::ArrowCursor);
    } else if (drag_->moved || drag_->cursor ||
               (*mouse_ - drag_->start).manhattanLength() >= QApplication::startDragDistance()) {
        drag_->moved = true;
        dragTo(*mouse_);
    }
    Q_EMIT pointed();
}

void CursorPlot::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !drag_) {
        return;
    }
    releaseKeyboard();
    const Drag drag = *std::exchange(drag_, std::nullopt);
    if (!drag.moved) {
        placeCursor(event->position());
    } else if (drag.cursor) {
        Q_EMIT cursorsChanged();
    }
    Q_EMIT pointed();
}

void CursorPlot::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        // Its first click was not meant to set a cursor.
        setCursors(cursorsBeforeClick_);
        setZoom({});
    }
}

bool CursorPlot::event(QEvent* event) {
    if (drag_ && event->type() == QEvent::ShortcutOverride) {
        event->accept(); // Esc is for the drag, and not for the window's shortcuts
        return true;
    }
    return Plot::event(event);
}

void CursorPlot::keyPressEvent(QKeyEvent* event) {
    if (drag_ && event->key() == Qt::Key_Escape) {
        releaseKeyboard();
        setZoom(std::exchange(drag_, std::nullopt)->zoom);
        setCursors(cursorsBeforeClick_);
    } else if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Minus) {
        zoomBy(event->key() == Qt::Key_Plus ? zoomPerNotch : 1 / zoomPerNotch, area().center());
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        Q_EMIT enlargeRequested();
    } else {
        event->ignore();
    }
}

void CursorPlot::leaveEvent(QEvent* /*event*/) {
    mouse_.reset();
    Q_EMIT pointed();
}

std::optional<std::size_t> CursorPlot::cursorWithin(double pixels, double x) const {
    std::optional<std::size_t> nearest;
    for (std::size_t index = 0; index < cursors_.size(); ++index) {
        if (const auto at = xOfTime(cursors_[index]); at && std::abs(*at - x) <= pixels) {
            pixels = std::abs(*at - x);
            nearest = index;
        }
    }
    return nearest;
}

void CursorPlot::dragTo(const QPointF& pixel) {
    const QRectF plot = area();
    if (drag_->cursor) {
        const auto time = timeNear({std::clamp(pixel.x(), plot.left(), plot.right()), pixel.y()});
        if (time && *drag_->cursor < cursors_.size()) {
            cursors_[*drag_->cursor] = *time;
        }
        return;
    }
    const QPointF way = pixel - drag_->start;
    Zoom zoom = drag_->zoom;
    if (zoom.across) {
        zoom.across = shiftedWithin(*zoom.across, -way.x() / plot.width() * zoom.across->width(),
                                    plotLayout().wholeAcross);
    }
    if (zoom.up) {
        zoom.up = shiftedWithin(*zoom.up, way.y() / plot.height() * zoom.up->width(),
                                plotLayout().wholeUp);
    }
    setZoom(zoom);
}

void CursorPlot::placeCursor(const QPointF& pixel) {
    const std::optional<double> time = timeNear(pixel);
    if (!time || std::ranges::find(cursors_, *time) != cursors_.end()) {
        return;
    }
    std::vector<double> times = cursors_;
    if (times.size() < 2) {
        times.push_back(*time);
    } else {
        times[cursorWithin(infinity, pixel.x()).value_or(1)] = *time;
    }
    setCursors(std::move(times));
}

} // namespace polhode::ui
