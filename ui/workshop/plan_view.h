#pragma once

#include "physics/scene/top/catalogue.h"
#include "ui/inspector/drag_drawing.h"

namespace polhode::ui {

class Bench;

/// The bench's layer or disc from above, with its weights and its centre of mass. A bladed one is
/// drawn and reshaped here.
class PlanView : public DragDrawing {
    Q_OBJECT

public:
    explicit PlanView(Bench& bench);

    void showPart(Shelf shelf);
    QPointF toPixel(const Vec2& place) const;
    /// Where the points of the first blade's edge are on the widget.
    std::vector<QPointF> handlePixels() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    struct Drag {
        Bladed start;
        double scale = 1; ///< held still, so that the drawing does not slide under the pointer
        std::optional<std::size_t> handle;
        std::vector<Vec2> stroke;
    };

    const TopPart& part() const;
    /// Null for any other shape.
    const Bladed* blades() const;
    /// Pixels for each metre.
    double scale() const;
    Vec2 toPlace(const QPointF& pixel) const;
    std::optional<std::size_t> handleAt(const QPointF& pixel) const;
    void reshape(const QString& label, const Bladed& shape);

    void paintGuides(QPainter& painter, const Bladed& shape) const;
    void paintMasses(QPainter& painter) const;

    Bench& bench_;
    Shelf shelf_ = Shelf::Layers;
    Drag drag_;
    QString refusal_; ///< why the last change of shape was not taken
};

} // namespace polhode::ui
