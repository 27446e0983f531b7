#include "ui/things/shapes/shape_look.h"

namespace polhode::ui {

namespace {

class CapsuleLook final : public ShapeLook<Capsule> {
public:
    QPainterPath badge() const override {
        QPainterPath path;
        path.addRoundedRect(4, 1, 8, 14, 4, 4);
        return path;
    }

    Capsule starter(double size, const Shape& /*before*/) const override {
        return {size / 2, size};
    }

    void addSolids(const Capsule& capsule, const Pose& pose, BodyPainter& painter) const override {
        painter.addFigure(capsule, pose, BodyPainter::Round::Yes);
    }
};

} // namespace

const ShapeLook<Capsule>& lookOfShape(Tag<Capsule> /*type*/) {
    static const CapsuleLook look;
    return look;
}

} // namespace polhode::ui
