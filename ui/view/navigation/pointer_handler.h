#pragma once

#include <QPointF>

#include <functional>

namespace polhode::ui {

struct Sketch;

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

    /// The pointer moved with no gesture under way.
    virtual void hover(const QPointF& /*position*/) {}
    /// Asked for each picture, so that what it adds keeps up with the run and the camera.
    virtual void addHandles(Sketch& /*sketch*/) const {}
    /// What to do if this press of the middle button ends as a click. May be empty.
    virtual std::function<void()> middleClickAt(const QPointF& /*position*/) { return {}; }
};

} // namespace polhode::ui
