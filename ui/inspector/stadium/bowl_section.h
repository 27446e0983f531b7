#pragma once

#include "ui/inspector/stadium/bowl_drawing.h"

namespace polhode::ui {

/// A cut through the stadium's axis, to scale. Its handles are the rim or each point of a drawn
/// profile, and last the top of the wall.
class BowlSection : public BowlDrawing {
    Q_OBJECT

public:
    explicit BowlSection(Subject& subject);

private:
    std::vector<Handle> handles() const override;
    QRectF extent() const override;
    void draw(QPainter& painter) const override;
};

} // namespace polhode::ui
