#pragma once

// What can be asked of any shape. Each call goes to that shape's `ShapeDescription`.

#include "physics/geometry/contact/collider_list.h"
#include "physics/geometry/mass_properties.h"
#include "physics/geometry/ray.h"
#include "physics/geometry/reach.h"
#include "physics/geometry/shape.h"
#include "physics/geometry/silhouette.h"
#include "physics/geometry/tessellate.h"

#include <string_view>

namespace polhode {

struct ClosedSurface;
struct Table;

/// The keys of every shape.
const Table& shapeTable();

/// At a density of 1 kg/m^3, so that `mass` is the volume. All zero for a massless shape.
MassProperties unitMassProperties(const Shape& shape);
/// The surface of the space that has that mass. A curved one is cut as by `tessellate`.
ClosedSurface boundaryOf(const Shape& shape, int segments);
/// Such a shape, like a plane, is never dynamic.
bool isMassless(const Shape& shape);
bool canBePartOfCompound(const Shape& shape);

/// Minus infinity for a plane, and for a mesh that is not loaded.
double reachAlong(const Shape& shape, const Vec3& direction);
/// Along the world's axes. Empty for a shape that has no reach.
Bounds boundsOf(const Shape& shape, const Pose& pose = {});

/// The first place where the ray goes into the exact surface. An open mesh has no inside, and is
/// met from either side.
std::optional<RayHit> castRay(const Ray& ray, const Shape& shape, const Pose& pose = {});

/// Empty for a shape with no surface to draw, such as a segment.
TriangleMesh tessellate(const Shape& shape, int segments);
/// Whether that depends on the number of segments.
bool isCurved(const Shape& shape);
/// A bowl's wall alone, with its exits left open. Each side has its own triangles.
TriangleMesh tessellateWall(const Bowl& bowl, int segments);
/// Adds points whose convex hull is the placed shape's, to within 1% of its area.
void addHullPoints(const Shape& shape, const Pose& pose, std::vector<Vec3>& points);

void addColliders(const Shape& shape, ColliderList& list);
/// Throws `InputError` if, with those that are `taken`, they are more than a scene may have.
std::vector<Collider> collidersOf(const Shape& shape, std::size_t taken = 0);

Silhouette silhouetteOf(const Shape& shape);
double usualDragCoefficient(const Shape& shape);

/// The ways in which a thing can be stretched and stay the kind of shape that it is, fewest first.
enum class Stretch { Never, Evenly, RadiusAndHeight, EachAxis };

Stretch stretchOf(const Shape& shape);
/// About its origin, by factors along its own axes that its `Stretch` allows.
void stretchShape(Shape& shape, const Vec3& factors);

} // namespace polhode
