#pragma once

#include <QPointF>

namespace polhode::ui {

struct Pointer {
    QPointF position;
    QPointF pressedAt;
    Qt::MouseButton button = Qt::LeftButton;
    Qt::KeyboardModifiers modifiers;
    /// It has gone farther since the press than a hand shakes in a click.
    bool dragged = false;
};

/// Takes gestures in the view. Each `press` is followed by one `release` or one `cancel`.
class PointerHandler {
public:
    virtual ~PointerHandler() = default;

    /// Whether this press starts a gesture of its own.
    virtual bool takes(const Pointer& pointer) const = 0;
    virtual void press(const Pointer& pointer) = 0;
    virtual void drag(const Pointer& pointer) = 0;
    virtual void release(const Pointer& pointer) = 0;
    virtual void cancel() = 0;
};

} // namespace polhode::ui
