#include "physics/geometry/tessellate.h"

#include <algorithm>
#include <cmath>

namespace polhode {

namespace {

int facetsAcross(double angle, int segments) {
    return std::max(1, static_cast<int>(std::ceil(std::abs(angle) / (2 * pi) * segments)));
}

} // namespace

TriangleMesh revolve(const std::vector<Parallel>& rings, int segments, double from, double to) {
    std::vector<double> along(rings.size(), 0);
    for (std::size_t i = 1; i < rings.size(); ++i) {
        along[i] = along[i - 1] + (rings[i].point - rings[i - 1].point).norm();
    }
    const auto facets = static_cast<std::uint32_t>(facetsAcross(to - from, segments));
    TriangleMesh mesh;
    for (std::uint32_t i = 0; i < rings.size(); ++i) {
        for (std::uint32_t j = 0; j <= facets; ++j) {
            const double azimuth = std::lerp(from, to, static_cast<double>(j) / facets);
            const auto turned = [&](const Vec2& v) {
                return Vec3(v.x() * math::cos(azimuth), v.x() * math::sin(azimuth), v.y());
            };
            mesh.vertices.push_back({turned(rings[i].point), turned(rings[i].normal),
                                     Vec2(azimuth / (2 * pi), along[i] / along.back())});
            if (i == 0 || j == 0 || rings[i].point == rings[i - 1].point) {
                continue;
            }
            const std::uint32_t here = i * (facets + 1) + j;
            const std::uint32_t below = here - (facets + 1);
            mesh.wires.insert(mesh.wires.end(),
                              {{below, here}, {here - 1, here}, {below - 1, below}});
            if (rings[i - 1].point.x() > 0) {
                mesh.triangles.push_back({below - 1, below, here});
            }
            if (rings[i].point.x() > 0) {
                mesh.triangles.push_back({below - 1, here, here - 1});
            }
        }
    }
    return mesh;
}

std::vector<Parallel> ringsOf(const Profile& profile, int segments) {
    std::vector<Parallel> rings;
    for (const ProfileEdge& edge : profile) {
        const Vec2 first = edge.normalAt(edge.from);
        const Vec2 last = edge.normalAt(edge.to);
        rings.push_back({edge.from, first});
        if (edge.ballCenter) {
            const double low = math::atan2(first.y(), first.x());
            const double high = math::atan2(last.y(), last.x());
            const int steps = facetsAcross(high - low, segments);
            for (int i = 1; i < steps; ++i) {
                const double latitude = std::lerp(low, high, static_cast<double>(i) / steps);
                const Vec2 normal(math::cos(latitude), math::sin(latitude));
                rings.push_back({Vec2(0, *edge.ballCenter) + edge.ballRadius() * normal, normal});
            }
        }
        rings.push_back({edge.to, last});
    }
    return rings;
}

void addFlatFace(TriangleMesh& mesh, std::span<const Vec3> corners, const Vec3& normal,
                 Wired wired) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const auto count = static_cast<std::uint32_t>(corners.size());
    for (std::uint32_t i = 0; i < count; ++i) {
        mesh.vertices.push_back({corners[i], normal, Vec2::Zero()});
        if (wired == Wired::Yes) {
            mesh.wires.push_back({first + i, first + (i + 1) % count});
        }
        if (i >= 2) {
            mesh.triangles.push_back({first, first + i - 1, first + i});
        }
    }
}

TriangleMesh tessellate(const Polytope& polytope) {
    TriangleMesh mesh;
    for (const Polytope::Face& face : polytope.faces) {
        std::vector<Vec3> corners;
        corners.reserve(face.corners.size());
        for (const int corner : face.corners) {
            corners.push_back(polytope.vertices[corner]);
        }
        addFlatFace(mesh, corners, face.normal);
    }
    mesh.projectTexture();
    return mesh;
}

TriangleMesh tessellate(const Profile& profile, int segments) {
    return revolve(ringsOf(profile, segments), segments);
}

} // namespace polhode
