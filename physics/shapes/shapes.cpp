#include "physics/shapes/shapes.h"

#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

/// Gives `ask(description, shape)`, with the shape as its own type.
template <class AnyShape, class Ask>
decltype(auto) describing(AnyShape& shape, Ask ask) {
    return std::visit(
        [&]<class S>(S& own) { return ask(shapeDescription<std::remove_const_t<S>>(), own); },
        shape);
}

std::string_view wordOfShape(const Shape& shape) {
    return describing(shape, [&](const auto& its, auto&) { return its.word(); });
}

void checkShape(const Shape& shape) {
    return describing(shape, [&](const auto& its, auto& s) { return its.check(s); });
}

const Shape* itself(const Shape* shape) {
    return shape;
}

void becomeShape(Shape& shape, const Shape& type) {
    shape = type;
}

Rows<Shape> shapeRows() {
    Rows<Shape> rows{typeRow<Shape, Shape, itself, becomeShape>(
        wordOfShape, "The kind of shape, which decides its other keys.")};
    for (const Shape& type : oneOfEach<Shape>()) {
        describing(type, [&](const auto& its, auto&) {
            for (const auto& row : its.rows()) {
                rows.push_back(row.template of<Shape>());
            }
        });
    }
    return rows;
}

} // namespace

const Table& shapeTable() {
    static const Table table = tableOf<Shape>(shapeRows(), checkShape);
    return table;
}

MassProperties unitMassProperties(const Shape& shape) {
    return describing(shape, [&](const auto& its, auto& s) { return its.unitMass(s); });
}

ClosedSurface boundaryOf(const Shape& shape, int segments) {
    return describing(shape, [&](const auto& its, auto& s) { return its.boundary(s, segments); });
}

bool isMassless(const Shape& shape) {
    return describing(shape, [&](const auto& its, auto&) { return its.isMassless(); });
}

bool canBePartOfCompound(const Shape& shape) {
    return describing(shape, [&](const auto& its, auto&) { return its.canBePart(); });
}

double reachAlong(const Shape& shape, const Vec3& direction) {
    return describing(shape, [&](const auto& its, auto& s) { return its.reach(s, direction); });
}

Bounds boundsOf(const Shape& shape, const Pose& pose) {
    return boundsByReach(shape, pose);
}

std::optional<RayHit> castRay(const Ray& ray, const Shape& shape, const Pose& pose) {
    return castInFrame(ray, pose, [&](const Ray& local) {
        return describing(shape, [&](const auto& its, auto& s) { return its.enter(s, local); });
    });
}

TriangleMesh tessellate(const Shape& shape, int segments) {
    return describing(shape, [&](const auto& its, auto& s) { return its.mesh(s, segments); });
}

bool isCurved(const Shape& shape) {
    return describing(shape, [](const auto& its, auto&) { return its.isCurved(); });
}

void addHullPoints(const Shape& shape, const Pose& pose, std::vector<Vec3>& points) {
    return describing(shape,
                      [&](const auto& its, auto& s) { return its.addHullPoints(s, pose, points); });
}

void addColliders(const Shape& shape, ColliderList& list) {
    return describing(shape, [&](const auto& its, auto& s) { return its.addColliders(s, list); });
}

std::vector<Collider> collidersOf(const Shape& shape, std::size_t taken) {
    ColliderList list{mostPiecesInScene - taken};
    addColliders(shape, list);
    return std::move(list.colliders);
}

Silhouette silhouetteOf(const Shape& shape) {
    return describing(shape, [&](const auto& its, auto& s) { return its.silhouette(s); });
}

double usualDragCoefficient(const Shape& shape) {
    return describing(shape, [&](const auto& its, auto&) { return its.dragCoefficient(); });
}

Stretch stretchOf(const Shape& shape) {
    return describing(shape, [&](const auto& its, auto&) { return its.stretchability(); });
}

void stretchShape(Shape& shape, const Vec3& factors) {
    return describing(shape, [&](const auto& its, auto& s) { return its.stretch(s, factors); });
}

} // namespace polhode
