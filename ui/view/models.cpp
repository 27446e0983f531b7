#include "ui/view/models.h"

#include "physics/core/overloaded.h"
#include "physics/geometry/bowl_surface.h"
#include "physics/scene/top_outline.h"
#include "ui/view/theme.h"

#include <algorithm>
#include <utility>

namespace polhode::ui {
namespace {

constexpr Finish matte{0.12F, 0};
constexpr Finish plastic{0.6F, 0};
constexpr Finish steel{1, 0.85F};
constexpr QRgb steelColor = 0xffd2d6dc;
constexpr double wallOpacity = 0.3;
constexpr double ringsInBowl = 4;
/// The part of a driver's taper that is coloured as its tip, so that even a point can be seen.
constexpr double tipPart = 0.2;

/// Shapes that differ only by a stretch share one figure of unit size.
std::pair<Shape, Vec3> unitShapeAndScale(const Shape& shape) {
    using Result = std::pair<Shape, Vec3>;
    return std::visit(
        Overloaded{
            [](const Sphere& s) { return Result(Sphere{1}, Vec3::Constant(s.radius)); },
            [](const Ellipsoid& s) { return Result(Sphere{1}, s.radii); },
            [](const Box& s) { return Result(Box{Vec3::Ones()}, s.size); },
            [](const Cylinder& s) {
                return Result(Cylinder{1, 1}, {s.radius, s.radius, s.height});
            },
            [](const Cone& s) { return Result(Cone{1, 1}, {s.radius, s.radius, s.height}); },
            [&](const auto&) { return Result(shape, Vec3::Ones()); },
        },
        shape);
}

std::vector<Solid> bowlModel(const Bowl& bowl, const QColor& color, FigureLibrary& library) {
    Bowl dish = bowl;
    dish.wall = 0;
    std::vector<Solid> solids{{.figure = library.figureOf(Shape(dish)),
                               .color = color,
                               .finish = matte,
                               .pattern = Pattern::Rings,
                               .repeats = ringsInBowl / BowlSurface(bowl).radius()}};
    if (bowl.wall > 0) {
        solids.push_back({.figure = library.figureOf(BowlWall{bowl}),
                          .color = withOpacity(blended(color, {96, 150, 205}, 0.6F), wallOpacity),
                          .finish = plastic});
    }
    return solids;
}

/// Of radius and height 1, and within the cylinder that it collides as.
Profile bevelledLayer() {
    return straightProfile({{0, 0},
                            {0.92, 0},
                            {1, 0.16},
                            {1, 0.6},
                            {0.9, 0.84},
                            {0.6, 1},
                            {0.43, 1},
                            {0.39, 0.84},
                            {0.31, 0.84},
                            {0.28, 1},
                            {0, 1}});
}

Profile bevelledDisc() {
    return straightProfile({{0, 0}, {0.93, 0}, {1, 0.2}, {1, 0.85}, {0.95, 1}, {0, 1}});
}

/// A driver's outline cut in two, a little way up its taper.
std::pair<Profile, Profile> tipAndStem(const Profile& driver) {
    const auto taper = std::ranges::find_if(driver, [](const ProfileEdge& edge) {
        return !edge.ballCenter && edge.to.y() > edge.from.y();
    });
    Profile tip(driver.begin(), taper);
    Profile stem(taper, driver.end());
    if (!stem.empty()) {
        const Vec2 cut = taper->from + tipPart * (taper->to - taper->from);
        tip.push_back({taper->from, cut, {}});
        stem.front().from = cut;
    }
    return {tip, stem};
}

} // namespace

std::vector<Solid> modelOf(const Body& body, const QColor& color, FigureLibrary& library) {
    if (const Bowl* bowl = std::get_if<Bowl>(&body.shape)) {
        return bowlModel(*bowl, color, library);
    }
    const auto [unit, scale] = unitShapeAndScale(body.shape);
    auto figure = library.figureOf(unit);
    if (figure->bounds().isEmpty()) {
        return {};
    }
    const bool rolls = body.rigidbody && !profileOf(unit).empty();
    return {{.figure = std::move(figure),
             .scale = scale,
             .color = color,
             .finish = body.rigidbody ? plastic : matte,
             .pattern = rolls ? Pattern::Quarters : Pattern::Plain}};
}

std::vector<Solid> modelOf(const Top& top, const QColor& color, FigureLibrary& library) {
    const auto stacked = [&](const Profile& unit, const TopPart& part, double base) {
        return Solid{.figure = library.figureOf(unit),
                     .pose = {Vec3(0, 0, base)},
                     .scale = {part.radius, part.radius, part.height}};
    };
    Solid disc = stacked(bevelledDisc(), top.disc.part, top.driver.part.height);
    disc.color = steelColor;
    disc.finish = steel;

    Solid layer =
        stacked(bevelledLayer(), top.layer.part, top.driver.part.height + top.disc.part.height);
    layer.color = color;
    layer.finish = plastic;
    layer.pattern = Pattern::Blades;
    layer.repeats = top.layer.blades;

    const auto [tip, stem] = tipAndStem(outlineOf(top).driver);
    std::vector<Solid> solids{
        layer, disc, {.figure = library.figureOf(tip), .color = {70, 74, 82}, .finish = {1, 0.4F}}};
    if (!stem.empty()) {
        solids.push_back({.figure = library.figureOf(stem), .color = color, .finish = plastic});
    }
    return solids;
}

} // namespace polhode::ui
