#include "ui/inspector/drag_drawing.h"

#include "ui/document/document.h"

#include <QMouseEvent>
#include <QPainter>

#include <utility>

namespace polhode::ui {

DragDrawing::DragDrawing(Document& document) : document_(document) {
    setMouseTracking(true);
}

void DragDrawing::beginDrag() {
    isDragging_ = true;
    document_.beginGesture();
    grabKeyboard();
}

void DragDrawing::paintHandles(QPainter& painter, const std::vector<QPointF>& pixels) const {
    constexpr double radius = 4;
    painter.setPen(QPen(palette().base(), 1));
    painter.setBrush(palette().color(QPalette::Active, QPalette::Highlight));
    for (const QPointF& pixel : pixels) {
        painter.drawEllipse(pixel, radius, radius);
    }
}

void DragDrawing::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        endDrag(true);
    }
}

bool DragDrawing::event(QEvent* event) {
    if (isDragging_ && event->type() == QEvent::ShortcutOverride) {
        event->accept(); // Esc is ours, and no other command may cut into the drag
        return true;
    }
    return QWidget::event(event);
}

void DragDrawing::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        endDrag(false);
    }
}

void DragDrawing::hideEvent(QHideEvent* /*event*/) {
    endDrag(true);
}

void DragDrawing::endDrag(bool keep) {
    if (std::exchange(isDragging_, false)) {
        releaseKeyboard();
        keep ? document_.endGesture() : document_.cancelGesture();
        update();
    }
}

} // namespace polhode::ui
