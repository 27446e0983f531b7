#pragma once

#include <QWidget>

namespace polhode::ui {

class Document;

/// A live drawing that is edited by dragging. A drag is one undo step, and Esc takes it back.
class DragDrawing : public QWidget {
    Q_OBJECT

public:
    explicit DragDrawing(Document& document);

protected:
    /// How near to a handle a press must be.
    static constexpr double grabPixels = 10;

    void beginDrag();
    bool isDragging() const { return isDragging_; }
    void paintHandles(QPainter& painter, const std::vector<QPointF>& pixels) const;

    bool event(QEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void endDrag(bool keep);

    Document& document_;
    bool isDragging_ = false;
};

} // namespace polhode::ui
