#include "physics/geometry/spline.h"
#include "ui/things/shapes/shape_look.h"

namespace polhode::ui {

namespace {

class RibbonLook final : public ShapeLook<Ribbon> {
public:
    QPainterPath badge() const override {
        QPainterPath path({1, 3});
        path.cubicTo({2, 17}, {14, 17}, {15, 3});
        path.lineTo(13, 3);
        path.cubicTo({12, 14}, {4, 14}, {3, 3});
        path.closeSubpath();
        return path;
    }

    Ribbon starter(double size, const Shape& /*before*/) const override {
        return {{{-size, size / 2}, {0, 0}, {size, size / 2}}, size};
    }

    void addSolids(const Ribbon& ribbon, const Pose& pose, BodyPainter& painter) const override {
        painter.addFigure(ribbon, pose);
    }

    std::vector<Polyline> edges(const Ribbon& ribbon, const Quat& /*orientation*/,
                                bool /*marked*/) const override {
        const auto curve = splineThrough(ribbon.points);
        Polyline line;
        for (const Spline::Foot& sample : curve->samples()) {
            line.emplace_back(sample.point.x(), 0, sample.point.y());
        }
        return {line};
    }

    bool liesOffItsOrigin() const override { return true; }
};

} // namespace

const ShapeLook<Ribbon>& lookOfShape(Tag<Ribbon> /*type*/) {
    static const RibbonLook look;
    return look;
}

} // namespace polhode::ui
