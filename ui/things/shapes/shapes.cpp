#include "ui/things/shapes/shapes.h"

#include "ui/things/shapes/shape_look.h"

namespace polhode::ui {

namespace {

/// Gives `ask(look, shape)`, with the shape as its own type.
template <class AnyShape, class Ask>
decltype(auto) lookingAtShape(AnyShape& shape, Ask ask) {
    return std::visit(
        [&]<class S>(S& own) { return ask(shapeLook<std::remove_const_t<S>>(), own); }, shape);
}

} // namespace

void BodyPainter::add(const Shape& shape, const Pose& pose) {
    return lookingAtShape(
        shape, [&](const auto& its, auto& own) { return its.addSolids(own, pose, *this); });
}

Solid& BodyPainter::place(Solid solid, const Pose& pose) {
    solid.pose = pose * solid.pose;
    solid.color = color;
    solid.finish = body.rigidbody ? plastic : matte;
    return solids.emplace_back(std::move(solid));
}

void BodyPainter::addFigure(const Shape& unit, const Pose& pose, Round round, const Vec3& scale) {
    const bool rolls = body.rigidbody && round == Round::Yes;
    place({.figure = library.figureOf(unit),
           .scale = scale,
           .pattern = rolls ? Pattern::Quarters : Pattern::Plain},
          pose);
}

QPainterPath badgePathOf(const Shape& shape) {
    return lookingAtShape(shape, [&](const auto& its, auto&) { return its.badge(); });
}

std::vector<Solid> solidsOf(const Body& body, const QColor& color, FigureLibrary& library) {
    BodyPainter painter{body, color, library};
    painter.add(body.shape, {});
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

CompoundPart sectionOf(const Shape& shape, const Quat& orientation) {
    return lookingAtShape(
        shape, [&](const auto& its, auto& own) { return its.section(own, orientation); });
}

std::vector<Polyline> edgesOf(const Shape& shape, const Quat& orientation, bool marked) {
    return lookingAtShape(
        shape, [&](const auto& its, auto& own) { return its.edges(own, orientation, marked); });
}

bool liesOffItsOrigin(const Shape& shape) {
    return lookingAtShape(shape, [&](const auto& its, auto&) { return its.liesOffItsOrigin(); });
}

Shape starterShape(const Shape& type, double size, const Shape& before) {
    return lookingAtShape(type,
                          [&](const auto& its, auto&) { return Shape(its.starter(size, before)); });
}

void addToShape(Shape& shape, const Property& row, double size) {
    return lookingAtShape(shape,
                          [&](const auto& its, auto& own) { return its.addPart(own, row, size); });
}

void prepareRemoval(Shape& shape, const Property& row) {
    return lookingAtShape(shape,
                          [&](const auto& its, auto& own) { return its.prepareRemoval(own, row); });
}

} // namespace polhode::ui
