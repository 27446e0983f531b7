#include "ui/things/shapes/shape_look.h"

namespace polhode::ui {

namespace {

class HullLook final : public ShapeLook<Hull> {
public:
    QPainterPath badge() const override {
        return polygonPath({{8, 1}, {15, 6}, {12, 14}, {4, 14}, {1, 6}});
    }

    Hull starter(double size, const Shape& /*before*/) const override {
        const double h = size / 2;
        return {{{h, h, -h}, {-h, h, -h}, {-h, -h, -h}, {h, -h, -h}, {0, 0, size}}};
    }

    void addSolids(const Hull& hull, const Pose& pose, BodyPainter& painter) const override {
        painter.addFigure(hull, pose);
    }
};

} // namespace

const ShapeLook<Hull>& lookOfShape(Tag<Hull> /*type*/) {
    static const HullLook look;
    return look;
}

} // namespace polhode::ui
