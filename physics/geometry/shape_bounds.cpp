#include "physics/geometry/shape_bounds.h"

#include "physics/core/overloaded.h"
#include "physics/geometry/bowl_surface.h"
#include "physics/geometry/mesh_data.h"

#include <algorithm>

namespace polhode {
namespace {

template <class List, class Reach>
double farthestOf(const List& list, Reach reach) {
    double farthest = -infinity;
    for (const auto& item : list) {
        farthest = std::max(farthest, reach(item));
    }
    return farthest;
}

template <class Solid>
Bounds boundsByReach(const Solid& solid, const Pose& pose) {
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 direction = pose.orientation.conjugate() * Vec3::Unit(axis);
        bounds.max()[axis] = pose.position[axis] + reachAlong(solid, direction);
        bounds.min()[axis] = pose.position[axis] - reachAlong(solid, -direction);
    }
    return bounds;
}

double bowlReach(const Bowl& bowl, const Vec3& direction) {
    const BowlSurface surface(bowl);
    const double highest = std::max(surface.rimHeight() + bowl.wall,
                                    farthestOf(bowl.points, [](const Vec2& p) { return p.y(); }));
    return surface.radius() * direction.head<2>().norm() + std::max(0.0, highest * direction.z());
}

/// Searches the tree, so that a large model costs little and the reach is still exact.
double meshReach(const MeshData& data, const Vec3& d) {
    double farthest = -infinity;
    // Corners of the hull are corners of the mesh, unless a flat mesh was thickened.
    if (data.closed) {
        farthest = farthestOf(data.hull.vertices, [&](const Vec3& p) { return p.dot(d); });
    }
    data.tree.search(
        [&](const Bounds& box) {
            return box.max().cwiseProduct(d).cwiseMax(box.min().cwiseProduct(d)).sum() > farthest;
        },
        [&](int triangle) {
            for (const int corner : data.triangles[triangle]) {
                farthest = std::max(farthest, data.vertices[corner].dot(d));
            }
        });
    return farthest;
}

} // namespace

double reachAlong(const Profile& profile, const Vec3& direction) {
    const Vec2 d(direction.head<2>().norm(), direction.z());
    return farthestOf(profile, [&](const ProfileEdge& edge) {
        if (edge.ballCenter) {
            const Vec2 pole = Vec2(0, *edge.ballCenter) + edge.ballRadius() * d;
            if (pole.y() >= edge.from.y() && pole.y() <= edge.to.y()) {
                return pole.dot(d);
            }
        }
        return std::max(edge.from.dot(d), edge.to.dot(d));
    });
}

double reachAlong(const Shape& shape, const Vec3& direction) {
    const Vec3& d = direction;
    return std::visit(
        Overloaded{
            [&](const Sphere& s) { return s.radius; },
            [&](const Ellipsoid& s) { return s.radii.cwiseProduct(d).norm(); },
            [&](const Box& s) { return s.size.dot(d.cwiseAbs()) / 2; },
            [&](const Segment& s) { return std::max(s.from.dot(d), s.to.dot(d)); },
            [&](const Bowl& s) { return bowlReach(s, d); },
            [&](const Mesh& s) { return s.data ? s.scale * meshReach(*s.data, d) : -infinity; },
            [&](const Hull& s) {
                return farthestOf(s.points, [&](const Vec3& p) { return p.dot(d); });
            },
            [&](const Prism& s) {
                return s.depth / 2 * std::abs(d.y()) + farthestOf(s.outline, [&](const Vec2& p) {
                           return p.x() * d.x() + p.y() * d.z();
                       });
            },
            [&](const Compound& s) {
                return farthestOf(s.parts, [&](const CompoundPart& part) {
                    return part.pose.position.dot(d) +
                           reachAlong(part.shape, part.pose.orientation.conjugate() * d);
                });
            },
            [&](const auto&) { return reachAlong(profileOf(shape), d); },
        },
        shape);
}

Bounds boundsOf(const Profile& profile, const Pose& pose) {
    return boundsByReach(profile, pose);
}

Bounds boundsOf(const Shape& shape, const Pose& pose) {
    return boundsByReach(shape, pose);
}

} // namespace polhode
