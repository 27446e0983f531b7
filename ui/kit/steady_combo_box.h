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

    /// -1 shows the placeholder. A running scene calls this often, so it leaves a box that shows
    /// that choice already, and perhaps has its list open, alone.
    void showIndex(int index) {
        if (index != currentIndex()) {
            setCurrentIndex(index);
        }
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace polhode::ui
