#include "ui/things/shapes/shape_look.h"

namespace polhode::ui {

namespace {

class LatheLook final : public ShapeLook<Lathe> {
public:
    QPainterPath badge() const override {
        return polygonPath({{5, 1}, {11, 1}, {9, 5}, {14, 10}, {11, 15}, {5, 15}, {2, 10}, {7, 5}});
    }

    Lathe starter(double size, const Shape& /*before*/) const override {
        return {{{0, -size}, {size, 0}, {size / 4, size / 4}, {0, size}}};
    }

    void addSolids(const Lathe& lathe, const Pose& pose, BodyPainter& painter) const override {
        painter.addFigure(lathe, pose, BodyPainter::Round::Yes);
    }

    /// Seen across its axis, it is its profile and the mirror image of that.
    std::vector<Polyline> edges(const Lathe& lathe, const Quat& orientation,
                                bool marked) const override {
        const Vec3 sight = orientation.conjugate() * Vec3::UnitY();
        if (sight.head<2>().norm() <= alongCosine) {
            return ShapeLook::edges(lathe, orientation, marked);
        }
        std::vector<Vec2> corners = lathe.profile;
        for (std::size_t i = corners.size() - 2; i > 0; --i) {
            corners.emplace_back(-lathe.profile[i].x(), lathe.profile[i].y());
        }
        return brokenAtCorners(closedLine(corners, sight.cross(Vec3::UnitZ()).normalized()));
    }
};

} // namespace

const ShapeLook<Lathe>& lookOfShape(Tag<Lathe> /*type*/) {
    static const LatheLook look;
    return look;
}

} // namespace polhode::ui
