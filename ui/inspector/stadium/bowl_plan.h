#pragma once

#include "ui/inspector/stadium/bowl_drawing.h"

namespace polhode::ui {

/// The stadium from above, with +x to the right. Each exit has three handles: its middle, which
/// carries it round the rim, and its two ends, which widen it.
class BowlPlan : public BowlDrawing {
    Q_OBJECT

public:
    explicit BowlPlan(Subject& subject);

private:
    std::vector<Handle> handles() const override;
    QRectF extent() const override;
    void draw(QPainter& painter) const override;
};

} // namespace polhode::ui
