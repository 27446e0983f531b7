#include "ui/view/navigation/gesture_router.h"

#include "ui/drawing/sketch.h"

#include <QKeyEvent>
#include <QLineF>
#include <QMouseEvent>

#include <utility>

namespace polhode::ui {
namespace {

/// A click may wander by this many pixels.
constexpr double clickSlack = 4;

} // namespace

void GestureRouter::setTool(PointerHandler* tool) {
    if (active_ == tool_) {
        cancel();
    }
    tool_ = tool;
    middleClick_ = nullptr;
}

Sketch GestureRouter::handles() const {
    Sketch sketch;
    if (tool_ != nullptr) {
        tool_->addHandles(sketch);
    }
    return sketch;
}

void GestureRouter::cancel() {
    if (PointerHandler* handler = std::exchange(active_, nullptr)) {
        handler->cancel();
    }
}

bool GestureRouter::handle(QEvent& event) {
    switch (event.type()) {
    case QEvent::MouseButtonPress:
        begin(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease:
        follow(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
        return takeKey(static_cast<QKeyEvent&>(event));
    default:
        return false;
    }
}

// A drag works from the scene as it began, so it would bring back what an undo took away.
bool GestureRouter::takeKey(QKeyEvent& event) {
    const bool cancels = event.key() == Qt::Key_Escape;
    if (active_ == nullptr ||
        !(cancels || event.matches(QKeySequence::Undo) || event.matches(QKeySequence::Redo))) {
        return false;
    }
    if (cancels && event.type() == QEvent::KeyPress) {
        cancel();
    }
    event.accept();
    return true;
}

void GestureRouter::begin(const QMouseEvent& event) {
    if (active_ != nullptr && event.button() != pointer_.button) {
        return;
    }
    // A second press of the same button means that its release went to another window.
    cancel();
    pointer_ = {event.position(), event.position(), event.button(), event.modifiers()};
    PointerHandler* tool = event.modifiers().testFlag(Qt::AltModifier) ? nullptr : tool_;
    middleClick_ = tool != nullptr && event.button() == Qt::MiddleButton
                       ? tool->middleClickAt(event.position())
                       : nullptr;
    for (PointerHandler* handler : {tool, &camera_}) {
        if (handler != nullptr && handler->takes(pointer_)) {
            active_ = handler;
            handler->press(pointer_);
            return;
        }
    }
}

void GestureRouter::follow(const QMouseEvent& event) {
    if (active_ == nullptr) {
        if (tool_ != nullptr) {
            tool_->hover(event.position());
        }
        return;
    }
    pointer_.position = event.position();
    pointer_.modifiers = event.modifiers();
    pointer_.dragged |= QLineF(pointer_.pressedAt, pointer_.position).length() > clickSlack;
    if (event.type() == QEvent::MouseMove) {
        active_->drag(pointer_);
    } else if (event.button() == pointer_.button) {
        const bool asksForMenu =
            active_ == &camera_ && event.button() == Qt::RightButton && !pointer_.dragged;
        std::exchange(active_, nullptr)->release(pointer_);
        if (asksForMenu && rightClicked) {
            rightClicked(pointer_.position);
        }
        if (const auto click = std::exchange(middleClick_, nullptr); click && !pointer_.dragged) {
            click();
        }
    }
}

} // namespace polhode::ui
