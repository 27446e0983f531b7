#include "ui/things/shapes/shape_look.h"

namespace polhode::ui {

namespace {

class CylinderLook final : public ShapeLook<Cylinder> {
public:
    QPainterPath badge() const override {
        QPainterPath path;
        path.addRoundedRect(3, 1.5, 10, 13, 5, 2);
        return path;
    }

    Cylinder starter(double size, const Shape& /*before*/) const override {
        return {size / 2, size};
    }

    void addSolids(const Cylinder& cylinder, const Pose& pose,
                   BodyPainter& painter) const override {
        painter.addFigure(Cylinder{1, 1}, pose, BodyPainter::Round::Yes,
                          {cylinder.radius, cylinder.radius, cylinder.height});
    }

    std::vector<Polyline> edges(const Cylinder& cylinder, const Quat& orientation,
                                bool marked) const override {
        std::vector<Polyline> lines = ShapeLook::edges(cylinder, orientation, marked);
        if (marked && std::abs((orientation * Vec3::UnitZ()).y()) > alongCosine) {
            lines.push_back({Vec3::Zero(), cylinder.radius * Vec3::UnitX()});
        }
        return lines;
    }
};

} // namespace

const ShapeLook<Cylinder>& lookOfShape(Tag<Cylinder> /*type*/) {
    static const CylinderLook look;
    return look;
}

} // namespace polhode::ui
