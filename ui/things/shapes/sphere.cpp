#include "ui/things/shapes/shape_look.h"

namespace polhode::ui {

namespace {

class SphereLook final : public ShapeLook<Sphere> {
public:
    QPainterPath badge() const override {
        QPainterPath path;
        path.addEllipse(2, 2, 12, 12);
        return path;
    }

    Sphere starter(double size, const Shape& /*before*/) const override { return {size / 2}; }

    void addSolids(const Sphere& sphere, const Pose& pose, BodyPainter& painter) const override {
        painter.addFigure(Sphere{1}, pose, BodyPainter::Round::Yes, Vec3::Constant(sphere.radius));
    }

    /// A disc that faces the viewer.
    CompoundPart section(const Sphere& sphere, const Quat& orientation) const override {
        const Quat faceOn = turnAbout(Vec3::UnitX(), pi / 2);
        const bool upright = std::abs((orientation * Vec3::UnitY()).y()) > alongCosine;
        return {Cylinder{sphere.radius, sphere.radius},
                {Vec3::Zero(), upright ? faceOn : orientation.conjugate() * faceOn}};
    }
};

} // namespace

const ShapeLook<Sphere>& lookOfShape(Tag<Sphere> /*type*/) {
    static const SphereLook look;
    return look;
}

} // namespace polhode::ui
