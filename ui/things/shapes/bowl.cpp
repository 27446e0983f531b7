#include "physics/geometry/bowl_surface.h"
#include "physics/scene/match/stadiums.h"
#include "ui/drawing/theme.h"
#include "ui/things/shapes/shape_look.h"

namespace polhode::ui {

namespace {

constexpr double wallOpacity = 0.3;

constexpr double ringsInBowl = 4;

class BowlLook final : public ShapeLook<Bowl> {
public:
    QPainterPath badge() const override {
        QPainterPath path;
        path.moveTo(1, 5);
        path.cubicTo(2, 16, 14, 16, 15, 5);
        path.quadTo(8, 9, 1, 5);
        return path;
    }

    Bowl starter(double size, const Shape& /*before*/) const override {
        return {.radius = 2 * size, .depth = size / 2};
    }

    /// The dish is ringed, so that its hollow shows, and the wall is clear.
    void addSolids(const Bowl& bowl, const Pose& pose, BodyPainter& painter) const override {
        Bowl dish = bowl;
        dish.wall = 0;
        painter.solids.push_back({.figure = painter.library.figureOf(Shape(dish)),
                                  .pose = pose,
                                  .color = painter.color,
                                  .finish = matte,
                                  .pattern = Pattern::Rings,
                                  .repeats = ringsInBowl / BowlSurface(bowl).radius()});
        if (bowl.wall > 0) {
            painter.solids.push_back(
                {.figure = painter.library.figureOf(BowlWall{bowl}),
                 .pose = pose,
                 .color = withOpacity(blended(painter.color, {96, 150, 205}, 0.6F), wallOpacity),
                 .finish = plastic});
        }
    }

    /// It is cut open.
    CompoundPart section(const Bowl& bowl, const Quat& /*orientation*/) const override {
        const BowlSurface surface(bowl);
        const double radius = surface.radius();
        const double floor = -radius / 50;
        Prism cut{{{-radius, floor}, {radius, floor}}, radius};
        for (int i = edgeSegments; i >= -edgeSegments; i -= 2) {
            const double x = radius * i / edgeSegments;
            cut.outline.emplace_back(x, surface.height(std::abs(x)));
        }
        return {cut, {}};
    }

    void addPart(Bowl& bowl, const Property& row, double /*size*/) const override {
        if (row.kind == Kind::List) {
            addExit(bowl);
            return;
        }
        bowl.points = {{0, 0}, {bowl.radius / 2, bowl.depth / 4}, {bowl.radius, bowl.depth}};
        bowl.profile = BowlProfile::Drawn;
        bowl.radius = 0;
    }

    /// It keeps the size that its drawn profile gave it.
    void prepareRemoval(Bowl& bowl, const Property& /*row*/) const override {
        const BowlSurface surface(bowl);
        bowl.radius = surface.radius();
        bowl.depth = surface.rimHeight();
    }
};

} // namespace

const ShapeLook<Bowl>& lookOfShape(Tag<Bowl> /*type*/) {
    static const BowlLook look;
    return look;
}

} // namespace polhode::ui
