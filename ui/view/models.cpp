#include "ui/view/models.h"

#include "physics/core/overloaded.h"
#include "physics/geometry/bowl_surface.h"
#include "ui/view/theme.h"

#include <algorithm>
#include <utility>

namespace polhode::ui {
namespace {

constexpr double wallOpacity = 0.3;
/// Of its length: enough for bounds that are not flat.
constexpr double hairlineRadius = 1e-4;
constexpr double ringsInBowl = 4;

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

/// Makes the solids of one body.
struct BodyPainter {
    const Body& body;
    QColor color;
    FigureLibrary& library;
    std::vector<Solid> solids;

    void add(const Shape& shape, const Pose& pose) {
        if (const auto* compound = std::get_if<Compound>(&shape)) {
            for (const CompoundPart& part : compound->parts) {
                add(part.shape, pose * part.pose);
            }
        } else if (const auto* mesh = std::get_if<Mesh>(&shape)) {
            for (std::size_t i = 0; mesh->data && i < mesh->data->pieces.size(); ++i) {
                addPiece({mesh->data, i}, mesh->scale, pose);
            }
        } else if (const auto* segment = std::get_if<Segment>(&shape)) {
            place(segmentSolid(*segment, library), pose);
        } else if (!std::holds_alternative<Plane>(shape)) {
            const auto [unit, scale] = unitShapeAndScale(shape);
            const bool rolls = body.rigidbody && !profileOf(unit).empty();
            place({.figure = library.figureOf(unit),
                   .scale = scale,
                   .pattern = rolls ? Pattern::Quarters : Pattern::Plain},
                  pose);
        }
    }

    Solid& place(Solid solid, const Pose& pose) {
        solid.pose = pose * solid.pose;
        solid.color = color;
        solid.finish = body.rigidbody ? plastic : matte;
        return solids.emplace_back(std::move(solid));
    }

    /// A colour given to the body stands in for the model's colours, but not for its textures.
    void addPiece(const ModelPiece& part, double scale, const Pose& pose) {
        const MeshPiece& piece = part.piece();
        Solid& solid = place(
            {.figure = library.figureOf(part), .scale = Vec3::Constant(scale), .twoSided = true},
            pose);
        if (piece.color && !body.appearance.wireframe &&
            (piece.texture || !body.appearance.color)) {
            const Eigen::Vector3f rgb = piece.color->cast<float>();
            solid.color = withOpacity(QColor::fromRgbF(rgb.x(), rgb.y(), rgb.z()), piece.opacity);
            solid.texture = piece.texture;
            solid.vertexColors = piece.painted;
            solid.finish = piece.texture ? matte : solid.finish;
        }
    }
};

} // namespace

std::vector<Solid> modelOf(const Body& body, const QColor& color, FigureLibrary& library) {
    BodyPainter painter{body, color, library};
    if (const Bowl* bowl = std::get_if<Bowl>(&body.shape)) {
        painter.solids = bowlModel(*bowl, color, library);
    } else {
        painter.add(body.shape, {});
    }
    std::vector<Solid>& solids = painter.solids;
    for (Solid& solid : solids) {
        if (!body.appearance.wireframe && !std::holds_alternative<BowlWall>(solid.figure->form())) {
            solid.paintWith(library.pictureOf(body.appearance.texture));
        }
    }
    std::ranges::stable_sort(solids, std::greater(), [](const Solid& solid) {
        return solid.localBounds().sizes().maxCoeff();
    });
    return std::move(solids);
}

} // namespace polhode::ui
