#include "ui/things/shapes/shape_look.h"

namespace polhode::ui {

namespace {

class BladedLook final : public ShapeLook<Bladed> {
public:
    QPainterPath badge() const override {
        return polygonPath({{8, 1}, {10, 5}, {15, 8}, {11, 10}, {8, 15}, {6, 11}, {1, 8}, {5, 6}});
    }

    Bladed starter(double size, const Shape& /*before*/) const override {
        return {.radius = size / 2, .depth = size / 10, .height = size / 6};
    }

    void addSolids(const Bladed& shape, const Pose& pose, BodyPainter& painter) const override {
        painter.addFigure(shape, pose);
    }
};

} // namespace

const ShapeLook<Bladed>& lookOfShape(Tag<Bladed> /*type*/) {
    static const BladedLook look;
    return look;
}

} // namespace polhode::ui
