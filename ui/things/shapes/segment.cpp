#include "ui/things/shapes/shape_look.h"

namespace polhode::ui {

namespace {

/// Of its length: enough for bounds that are not flat.
constexpr double hairlineRadius = 1e-4;

Solid segmentSolid(const Segment& segment, FigureLibrary& library) {
    const Vec3 span = segment.to - segment.from;
    // Quat::FromTwoVectors would bring in a whole decomposition.
    const Quat turn = turnAbout(Vec3::UnitZ(), std::atan2(span.y(), span.x())) *
                      turnAbout(Vec3::UnitY(), std::atan2(span.head<2>().norm(), span.z()));
    return {.figure = library.figureOf(Shape(Cylinder{1, 1})),
            .pose = {(segment.from + segment.to) / 2, turn},
            .scale = span.norm() * Vec3(hairlineRadius, hairlineRadius, 1),
            .hairline = true};
}

class SegmentLook final : public ShapeLook<Segment> {
public:
    QPainterPath badge() const override {
        return polygonPath({{1, 12}, {14, 2}, {15, 4}, {2, 14}});
    }

    Segment starter(double size, const Shape& /*before*/) const override {
        return {Vec3(-2 * size, 0, 0), Vec3(2 * size, 0, 0)};
    }

    void addSolids(const Segment& segment, const Pose& pose, BodyPainter& painter) const override {
        painter.place(segmentSolid(segment, painter.library), pose);
    }

    std::vector<Polyline> edges(const Segment& segment, const Quat& /*orientation*/,
                                bool /*marked*/) const override {
        return {{segment.from, segment.to}};
    }

    bool liesOffItsOrigin() const override { return true; }
};

} // namespace

const ShapeLook<Segment>& lookOfShape(Tag<Segment> /*type*/) {
    static const SegmentLook look;
    return look;
}

} // namespace polhode::ui
