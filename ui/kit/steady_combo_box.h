#pragma once

#include <QComboBox>
#include <QWheelEvent>

namespace polhode::ui {

/// Scrolling the inspector past it must not change the scene, and after a click Space still plays.
class SteadyComboBox : public QComboBox {
public:
    SteadyComboBox() {
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace polhode::ui
