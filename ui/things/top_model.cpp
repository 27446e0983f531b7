#include "ui/things/top_model.h"

#include "physics/scene/top/top_outline.h"
#include "ui/drawing/theme.h"
#include "ui/things/shapes/shapes.h"

#include <algorithm>
#include <array>

namespace polhode::ui {
namespace {

/// The part of a driver's taper that is coloured as its tip, so that even a point can be seen.
constexpr double tipPart = 0.2;
/// The share of a blade's arc that is its long back. The rest is the next one's striking edge.
/// solid.vert cuts the same shape.
constexpr double bladeBack = 0.875;

/// Of the radius. It grows with the attack, and never reaches the hub.
double bladeDepthOf(const Layer& layer) {
    constexpr double deepest = 0.45;
    constexpr double attackAtHalfDepth = 0.25;
    return layer.blades == 0 ? 0 : deepest * layer.attack / (layer.attack + attackAtHalfDepth);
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

/// A ball is bright steel, a flat tip is rubber and a point is brass.
Solid tipSolid(Tip tip, const Profile& outline, FigureLibrary& library) {
    constexpr std::array<QRgb, 3> colors{0xffdfe3e8, 0xffe8622c, 0xffe0b040};
    return {.figure = library.figureOf(outline),
            .color = QColor(colors.at(static_cast<std::size_t>(tip))),
            .finish = tip == Tip::Flat ? matte : Finish{1, 0.45F}};
}

/// A shaft and two collars, which touch the taper from inside.
Profile steppedStem(const Vec2& foot, const Vec2& rim) {
    std::vector<Vec2> points{{0, foot.y()}};
    for (const Vec2& share : {Vec2(0, 0), Vec2(0.1, 0.3), Vec2(0.4, 0.4), Vec2(0.45, 0.68),
                              Vec2(0.78, 0.78), Vec2(0.85, 1)}) {
        points.emplace_back(foot + share.cwiseProduct(rim - foot));
    }
    points.emplace_back(0, rim.y());
    return straightProfile(points);
}

/// The tip, and the stem above it unless the driver is all ball.
std::vector<Solid> driverSolids(const Top& top, const QColor& color, FigureLibrary& library) {
    const Profile outline = outlineOf(top).driver;
    const auto taper = std::ranges::find_if(outline, [](const ProfileEdge& edge) {
        return !edge.ballCenter && edge.to.y() > edge.from.y();
    });
    if (taper == outline.end()) {
        return {tipSolid(top.driver.tip, outline, library)};
    }
    const Vec2 cut = taper->from + tipPart * (taper->to - taper->from);
    Profile tip(outline.begin(), taper);
    tip.push_back({taper->from, cut, {}});
    tip.push_back({cut, {0, cut.y()}, {}});
    return {tipSolid(top.driver.tip, tip, library),
            {.figure = library.figureOf(steppedStem(cut, taper->to)),
             .color = blended(color, {40, 44, 52}, 0.45F),
             .finish = plastic}};
}

/// A shaped part takes the colour and the finish of the plain one.
void addPartSolids(const Top& top, const StackedPart& stacked, const Solid& plain,
                   FigureLibrary& library, std::vector<Solid>& solids) {
    const TopPart& part = *stacked.part;
    if (!part.shape) {
        solids.push_back(plain);
        return;
    }
    Body body{.shape = *part.shape, .appearance = top.appearance};
    body.appearance.color = Color{plain.color.red(), plain.color.green(), plain.color.blue()};
    if (&part != &top.layer.part) {
        body.appearance.texture.clear();
    }
    for (Solid solid : solidsOf(body, plain.color, library)) {
        solid.pose = shapePose(part, stacked.base) * solid.pose;
        solid.finish = plain.finish;
        solids.push_back(std::move(solid));
    }
}

/// A steel pin of the weight's mass, through the part so that it shows on both faces.
Solid weightSolid(const BalanceWeight& weight, const StackedPart& stacked, FigureLibrary& library) {
    constexpr double steelDensity = 7850;
    constexpr double proudShare = 0.03;
    const double height = heightOf(*stacked.part);
    const double radius = std::sqrt(weight.mass / (steelDensity * pi * height));
    Vec3 foot = weight.position();
    foot.z() = stacked.base - proudShare * height;
    return {.figure = library.figureOf(bevelledDisc()),
            .pose = {foot},
            .scale = {radius, radius, (1 + 2 * proudShare) * height},
            .color = discColor,
            .finish = steel};
}

} // namespace

std::vector<Solid> solidsOf(const Top& top, const QColor& color, FigureLibrary& library) {
    const auto stacked = [&](const Profile& unit, const TopPart& part, double base) {
        return Solid{.figure = library.figureOf(unit),
                     .pose = {Vec3(0, 0, base)},
                     .scale = {part.radius, part.radius, part.height}};
    };
    const auto [driverAt, discAt, layerAt] = stackOf(top);
    Solid disc = stacked(bevelledDisc(), top.disc.part, discAt.base);
    disc.color = discColor;
    disc.finish = steel;

    Solid layer = stacked(bevelledLayer(), top.layer.part, layerAt.base);
    layer.color = color;
    layer.finish = plastic;
    layer.pattern = Pattern::Blades;
    layer.repeats = top.layer.blades;
    layer.bladeDepth = bladeDepthOf(top.layer);
    if (!top.appearance.wireframe) {
        layer.paintWith(library.pictureOf(top.appearance.texture));
    }

    std::vector<Solid> solids;
    addPartSolids(top, layerAt, layer, library, solids);
    addPartSolids(top, discAt, disc, library, solids);
    std::ranges::move(driverSolids(top, color, library), std::back_inserter(solids));
    for (const StackedPart& at : {discAt, layerAt}) {
        for (const BalanceWeight& weight : at.part->weights) {
            solids.push_back(weightSolid(weight, at, library));
        }
    }
    return solids;
}

double rimRadiusAt(const Layer& layer, double azimuth) {
    const double turns = azimuth * layer.blades / (2 * pi);
    const double along = turns - std::floor(turns);
    return 1 -
           bladeDepthOf(layer) * std::min(square(along / bladeBack), (1 - along) / (1 - bladeBack));
}

} // namespace polhode::ui
