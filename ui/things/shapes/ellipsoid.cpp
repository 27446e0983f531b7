#include "ui/things/shapes/shape_look.h"

namespace polhode::ui {

namespace {

class EllipsoidLook final : public ShapeLook<Ellipsoid> {
public:
    QPainterPath badge() const override {
        QPainterPath path;
        path.addEllipse(1, 4, 14, 8);
        return path;
    }

    Ellipsoid starter(double size, const Shape& /*before*/) const override {
        return {size / 2 * Vec3(1.5, 1, 0.75)};
    }

    void addSolids(const Ellipsoid& ellipsoid, const Pose& pose,
                   BodyPainter& painter) const override {
        painter.addFigure(Sphere{1}, pose, BodyPainter::Round::Yes, ellipsoid.radii);
    }
};

} // namespace

const ShapeLook<Ellipsoid>& lookOfShape(Tag<Ellipsoid> /*type*/) {
    static const EllipsoidLook look;
    return look;
}

} // namespace polhode::ui
