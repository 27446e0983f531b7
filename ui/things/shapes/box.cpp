#include "ui/things/shapes/shape_look.h"

namespace polhode::ui {

namespace {

class BoxLook final : public ShapeLook<Box> {
public:
    QPainterPath badge() const override {
        QPainterPath path;
        path.addRoundedRect(2.5, 2.5, 11, 11, 1, 1);
        return path;
    }

    Box starter(double size, const Shape& /*before*/) const override {
        return {Vec3::Constant(size)};
    }

    void addSolids(const Box& box, const Pose& pose, BodyPainter& painter) const override {
        painter.addFigure(Box{Vec3::Ones()}, pose, BodyPainter::Round::No, box.size);
    }
};

} // namespace

const ShapeLook<Box>& lookOfShape(Tag<Box> /*type*/) {
    static const BoxLook look;
    return look;
}

} // namespace polhode::ui
