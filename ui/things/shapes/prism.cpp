#include "ui/things/shapes/shape_look.h"

namespace polhode::ui {

namespace {

class PrismLook final : public ShapeLook<Prism> {
public:
    QPainterPath badge() const override { return polygonPath({{1, 3}, {15, 13}, {1, 13}}); }

    Prism starter(double size, const Shape& /*before*/) const override {
        return {{{-size, -size / 2}, {size, -size / 2}, {-size, size / 2}}, size};
    }

    void addSolids(const Prism& prism, const Pose& pose, BodyPainter& painter) const override {
        painter.addFigure(prism, pose);
    }

    std::vector<Polyline> edges(const Prism& prism, const Quat& orientation,
                                bool marked) const override {
        const Vec3 sight = orientation.conjugate() * Vec3::UnitY();
        return std::abs(sight.y()) > alongCosine
                   ? brokenAtCorners(closedLine(prism.outline, Vec3::UnitX()))
                   : ShapeLook::edges(prism, orientation, marked);
    }

    bool liesOffItsOrigin() const override { return true; }
};

} // namespace

const ShapeLook<Prism>& lookOfShape(Tag<Prism> /*type*/) {
    static const PrismLook look;
    return look;
}

} // namespace polhode::ui
