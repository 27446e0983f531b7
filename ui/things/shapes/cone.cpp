#include "ui/things/shapes/shape_look.h"

namespace polhode::ui {

namespace {

class ConeLook final : public ShapeLook<Cone> {
public:
    QPainterPath badge() const override { return polygonPath({{8, 2}, {14, 14}, {2, 14}}); }

    Cone starter(double size, const Shape& /*before*/) const override { return {size / 2, size}; }

    void addSolids(const Cone& cone, const Pose& pose, BodyPainter& painter) const override {
        painter.addFigure(Cone{1, 1}, pose, BodyPainter::Round::Yes,
                          {cone.radius, cone.radius, cone.height});
    }
};

} // namespace

const ShapeLook<Cone>& lookOfShape(Tag<Cone> /*type*/) {
    static const ConeLook look;
    return look;
}

} // namespace polhode::ui
