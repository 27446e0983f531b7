#pragma once

#include "physics/geometry/shape.h"
#include "ui/inspector/drag_drawing.h"

#include <functional>
#include <optional>
#include <vector>

namespace polhode::ui {

class Subject;

/// A live drawing of the inspected stadium, with handles to drag.
class BowlDrawing : public DragDrawing {
    Q_OBJECT

public:
    explicit BowlDrawing(Subject& subject);

    void refresh();
    /// Where the handles are on the widget.
    std::vector<QPointF> handlePixels() const;

protected:
    struct Handle {
        Vec2 place = Vec2::Zero(); ///< in the drawing's plane
        QString label;
        /// Changes the bowl, as it was when the drag began, for the handle to be at a new place.
        /// The result must be valid.
        std::function<void(Bowl&, const Vec2&)> moveTo;
    };

    virtual std::vector<Handle> handles() const = 0;
    /// The part of the drawing's plane that must be seen; y is up.
    virtual QRectF extent() const = 0;
    virtual void draw(QPainter& painter) const = 0;

    const Bowl& bowl() const { return bowl_; }
    QPointF toPixel(const Vec2& place) const;
    QColor solidColor() const;
    static QString millimetres(double length);

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    struct Drag {
        Handle handle;
        Bowl start;
        QPointF pressed;
        QTransform view; ///< held still, so that the drawing does not slide under the pointer
    };

    QTransform viewTransform() const;
    std::optional<Handle> handleAt(const QPointF& pixel) const;

    Subject& subject_;
    Bowl bowl_;
    Drag drag_;
};

} // namespace polhode::ui
