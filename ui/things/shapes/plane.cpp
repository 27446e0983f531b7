#include "ui/things/shapes/shape_look.h"

namespace polhode::ui {

namespace {

class PlaneLook final : public ShapeLook<Plane> {
public:
    QPainterPath badge() const override {
        return polygonPath({{4, 6}, {16, 6}, {12, 12}, {0, 12}});
    }

    Plane starter(double /*size*/, const Shape& /*before*/) const override { return {}; }

    /// The view draws it as endless ground.
    void addSolids(const Plane& /*plane*/, const Pose& /*pose*/,
                   BodyPainter& /*painter*/) const override {}
};

} // namespace

const ShapeLook<Plane>& lookOfShape(Tag<Plane> /*type*/) {
    static const PlaneLook look;
    return look;
}

} // namespace polhode::ui
