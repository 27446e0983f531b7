#pragma once

#include "ui/view/navigation/pointer_handler.h"

class QEvent;
class QKeyEvent;
class QMouseEvent;

namespace polhode::ui {

/// Turns mouse events into gestures, one at a time, for the tool or else the camera. Alt keeps a
/// gesture from the tool, and Esc cancels one.
class GestureRouter {
public:
    explicit GestureRouter(PointerHandler& camera) : camera_(camera) {}

    /// Called for a click of the right button that the tool did not take.
    std::function<void(const QPointF&)> rightClicked;

    /// Cancels the old tool's gesture. May be null.
    void setTool(PointerHandler* tool);
    void cancel();
    /// What the tool draws over the scene just now.
    Sketch handles() const;

    /// Whether the event was used up.
    bool handle(QEvent& event);

private:
    bool takeKey(QKeyEvent& event);
    void begin(const QMouseEvent& event);
    void follow(const QMouseEvent& event);

    PointerHandler& camera_;
    PointerHandler* tool_ = nullptr;
    PointerHandler* active_ = nullptr;
    Pointer pointer_;
    std::function<void()> middleClick_;
};

} // namespace polhode::ui
