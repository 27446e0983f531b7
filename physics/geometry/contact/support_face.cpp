#include "physics/geometry/contact/support_face.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// A face or side that is turned away further than this cosine is seen too nearly edge-on.
constexpr double leastFacing = 0.3;

/// A disc tilted by less than this (rad) has no farthest point, and any direction serves.
constexpr double levelDisc = 1e-9;

void describe(const Ellipsoid& solid, const Transform& place, const Vec3& direction,
              SupportFace& supportFace) {
    supportFace.corners.push_back({place.toWorld(support(solid, direction)), 0});
}

/// Among the faces at a vertex; null if all are seen too nearly edge-on.
const Polytope::Face* squarestFace(const Polytope& solid, int vertex, const Vec3& direction) {
    const Polytope::Face* squarest = nullptr;
    double cosine = leastFacing;
    for (const Polytope::Face& face : solid.faces) {
        if (face.normal.dot(direction) > cosine &&
            std::ranges::find(face.corners, vertex) != face.corners.end()) {
            cosine = face.normal.dot(direction);
            squarest = &face;
        }
    }
    return squarest;
}

void describe(const Polytope& solid, const Transform& place, const Vec3& direction,
              SupportFace& supportFace) {
    const auto add = [&](int vertex) {
        supportFace.corners.push_back(
            {place.toWorld(solid.vertices[vertex]), static_cast<std::uint32_t>(vertex)});
    };
    const Polytope::Face* squarest = nullptr;
    if (solid.isBox) {
        Eigen::Index axis = 0;
        direction.cwiseAbs().maxCoeff(&axis);
        squarest = &solid.faces[2 * axis + (direction[axis] > 0 ? 1 : 0)];
    } else {
        const auto [first, second] = farthestTwo(solid, direction);
        squarest = squarestFace(solid, first, direction);
        if (squarest == nullptr) {
            supportFace.kind = SupportFace::Kind::Edge;
            add(std::min(first, second));
            add(std::max(first, second));
            return;
        }
    }
    supportFace.kind = SupportFace::Kind::Facet;
    std::ranges::for_each(squarest->corners, add);
    supportFace.normal = place.rotation * squarest->normal;
    supportFace.centre = supportFace.corners[0].point;
}

void describeCap(const Ring& ring, std::uint32_t id, const Transform& place, const Vec3& direction,
                 SupportFace& supportFace) {
    const Vec3 axis = place.rotation.col(2);
    supportFace.kind = SupportFace::Kind::Disc;
    supportFace.normal = direction.z() > 0 ? axis : Vec3(-axis);
    supportFace.centre = place.position + ring.z * axis;
    supportFace.radius = ring.radius;
    Vec3 spoke = direction.head<2>().norm() > levelDisc
                     ? Vec3(place.rotation * outwardFromAxis(direction))
                     : axis.unitOrthogonal();
    for (std::uint32_t quarter = 0; quarter < 4; ++quarter) {
        supportFace.corners.push_back(
            {supportFace.centre + ring.radius * spoke, id, quarter, spoke});
        spoke = axis.cross(spoke);
    }
}

void describe(const Revolved& solid, const Transform& place, const Vec3& direction,
              SupportFace& supportFace) {
    const Vec2 way(direction.head<2>().norm(), direction.z());
    // Normals turn upward along the profile, so the farthest ring is under the first side that
    // faces higher than the direction.
    std::uint32_t ring = 0;
    while (ring < solid.sides.size() && solid.sides[ring].y() < way.y()) {
        ++ring;
    }
    const bool isEnd = way.y() < 0 ? ring == 0 : ring == solid.sides.size();
    const double byCap = isEnd && solid.rings[ring].radius > 0 ? std::abs(way.y()) : -1;
    const double byLower = ring > 0 ? solid.sides[ring - 1].dot(way) : -1;
    const double byUpper = ring < solid.sides.size() ? solid.sides[ring].dot(way) : -1;
    if (byCap > std::max({byLower, byUpper, leastFacing})) {
        describeCap(solid.rings[ring], ring, place, direction, supportFace);
        return;
    }
    const Vec3 spoke = place.rotation * outwardFromAxis(direction);
    const auto add = [&](std::uint32_t id) {
        const Ring& end = solid.rings[id];
        Vec3 point = place.position + end.z * place.rotation.col(2) + end.radius * spoke;
        if (end.rounding > 0) {
            point += end.rounding * (place.rotation * direction);
        }
        supportFace.corners.push_back({point, id, 0, end.radius > 0 ? spoke : Vec3::Zero()});
        supportFace.radius += (end.radius + end.rounding) / 2;
    };
    if (std::max(byLower, byUpper) > leastFacing) {
        supportFace.kind = SupportFace::Kind::Edge;
        const std::uint32_t lower = byLower > byUpper ? ring - 1 : ring;
        add(lower);
        add(lower + 1);
    } else {
        add(ring);
    }
}

} // namespace

std::pair<int, int> farthestTwo(const Polytope& solid, const Vec3& direction) {
    if (solid.isBox) {
        Eigen::Index axis = 0;
        direction.cwiseProduct(solid.vertices.front()).cwiseAbs().minCoeff(&axis);
        const int first =
            (direction.x() > 0 ? 1 : 0) + (direction.y() > 0 ? 2 : 0) + (direction.z() > 0 ? 4 : 0);
        return {first, first ^ (1 << axis)};
    }
    const auto reach = [&](int vertex) { return solid.vertices[vertex].dot(direction); };
    int first = 0;
    int second = 1;
    for (int vertex = 1; vertex < std::ssize(solid.vertices); ++vertex) {
        if (reach(vertex) > reach(first)) {
            second = std::exchange(first, vertex);
        } else if (reach(vertex) > reach(second)) {
            second = vertex;
        }
    }
    return {first, second};
}

bool isFarthest(const Solid& solid, const Vec3& point, const Vec3& direction) {
    constexpr double roundingShare = 1e-12; // of its size
    return direction.dot(solid.farthest(direction) - point) <= roundingShare * solid.size;
}

void findSupportFace(const Solid& solid, const Vec3& direction, SupportFace& supportFace) {
    supportFace.kind = SupportFace::Kind::Point;
    supportFace.corners.clear();
    supportFace.radius = 0;
    const Vec3 local = solid.place.directionToLocal(direction);
    std::visit([&](const auto* geometry) { describe(*geometry, solid.place, local, supportFace); },
               solid.geometry);
}

} // namespace polhode
