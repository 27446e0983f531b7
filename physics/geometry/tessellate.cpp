#include "physics/geometry/tessellate.h"

#include "physics/core/overloaded.h"
#include "physics/geometry/bowl_surface.h"
#include "physics/geometry/hull.h"
#include "physics/geometry/mesh_data.h"
#include "physics/geometry/polygon.h"

#include <algorithm>
#include <span>

namespace polhode {
namespace {

/// A circle of vertices, by its place and normal in the (r, z) half-plane.
struct Parallel {
    Vec2 point;
    Vec2 normal;
};

int facetsAcross(double angle, int segments) {
    return std::max(1, static_cast<int>(std::ceil(std::abs(angle) / (2 * pi) * segments)));
}

/// Turns rings about z from one azimuth to another. Two rings in one place make a crease.
TriangleMesh revolve(const std::vector<Parallel>& rings, int segments, double from = 0,
                     double to = 2 * pi) {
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
                return Vec3(v.x() * std::cos(azimuth), v.x() * std::sin(azimuth), v.y());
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
            const double low = std::atan2(first.y(), first.x());
            const double high = std::atan2(last.y(), last.x());
            const int steps = facetsAcross(high - low, segments);
            for (int i = 1; i < steps; ++i) {
                const double latitude = std::lerp(low, high, static_cast<double>(i) / steps);
                const Vec2 normal(std::cos(latitude), std::sin(latitude));
                rings.push_back({Vec2(0, *edge.ballCenter) + edge.ballRadius() * normal, normal});
            }
        }
        rings.push_back({edge.to, last});
    }
    return rings;
}

enum class Wired : bool { No, Yes };

/// A convex face, from its corners counter-clockwise.
void addFlatFace(TriangleMesh& mesh, std::span<const Vec3> corners, const Vec3& normal,
                 Wired wired = Wired::Yes) {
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

TriangleMesh polytopeMesh(const Polytope& polytope) {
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

/// Each face has the whole picture.
TriangleMesh boxMesh(const Vec3& size) {
    TriangleMesh mesh = polytopeMesh(boxPolytope(Vec3::Ones()));
    mesh.scale(size);
    return mesh;
}

TriangleMesh prismMesh(const Prism& prism) {
    const auto at = [&](const Vec2& p, double side) {
        return Vec3(p.x(), side * prism.depth / 2, p.y());
    };
    TriangleMesh mesh;
    const auto pieces = convexPieces(prism.outline);
    for (const Polygon& piece : *pieces) {
        std::vector<Vec3> front;
        std::vector<Vec3> back;
        for (std::size_t i = 0; i < piece.size(); ++i) {
            front.push_back(at(piece[i], -1));
            back.push_back(at(piece[piece.size() - 1 - i], 1));
        }
        addFlatFace(mesh, front, -Vec3::UnitY(), Wired::No);
        addFlatFace(mesh, back, Vec3::UnitY(), Wired::No);
    }
    const Polygon outline = tidyPolygon(prism.outline);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2& a = outline[i];
        const Vec2& b = outline[(i + 1) % outline.size()];
        addFlatFace(mesh, std::array{at(a, -1), at(a, 1), at(b, 1), at(b, -1)},
                    Vec3(b.y() - a.y(), 0, a.x() - b.x()).normalized());
    }
    mesh.projectTexture();
    return mesh;
}

TriangleMesh modelMesh(const Mesh& model) {
    TriangleMesh mesh;
    if (model.data) {
        for (const MeshPiece& piece : model.data->pieces) {
            mesh.append(piece.surface);
        }
    }
    mesh.scale(Vec3::Constant(model.scale));
    mesh.wireTriangles();
    return mesh;
}

TriangleMesh bowlMesh(const Bowl& bowl, int segments) {
    const BowlSurface surface(bowl);
    const double radius = surface.radius();
    Profile outside{{{0, 0}, {radius, 0}, {}}};
    if (surface.rimHeight() > 0) {
        outside.push_back({{radius, 0}, {radius, surface.rimHeight()}, {}});
    }
    std::vector<Parallel> rings = ringsOf(outside, segments);
    // Rings crowd towards the rim, where a deep bowl is steep.
    const int steps = std::max(2, segments / (bowl.profile == BowlProfile::Drawn ? 2 : 4));
    rings.push_back({{radius, surface.rimHeight()}, surface.at(radius).normal});
    for (int i = steps - 1; i >= 0; --i) {
        const BowlSurface::Foot foot = surface.at(radius * std::sin(pi / 2 * i / steps));
        rings.push_back({foot.point, foot.normal});
    }
    TriangleMesh mesh = revolve(rings, segments);
    mesh.append(tessellateWall(bowl, segments));
    return mesh;
}

} // namespace

TriangleMesh tessellate(const Profile& profile, int segments) {
    return revolve(ringsOf(profile, segments), segments);
}

TriangleMesh tessellate(const Shape& shape, int segments) {
    return std::visit(Overloaded{
                          [](const Box& box) { return boxMesh(box.size); },
                          [](const Prism& prism) { return prismMesh(prism); },
                          [](const Hull& hull) { return polytopeMesh(*sharedHull(hull.points)); },
                          [](const Mesh& model) { return modelMesh(model); },
                          [&](const Bowl& bowl) { return bowlMesh(bowl, segments); },
                          [&](const Ellipsoid& ellipsoid) {
                              TriangleMesh mesh = tessellate(Sphere{1}, segments);
                              mesh.scale(ellipsoid.radii);
                              return mesh;
                          },
                          [&](const Compound& compound) {
                              TriangleMesh mesh;
                              for (const CompoundPart& part : compound.parts) {
                                  mesh.append(tessellate(part.shape, segments), part.pose);
                              }
                              return mesh;
                          },
                          [&](const auto&) { return tessellate(profileOf(shape), segments); },
                      },
                      shape);
}

TriangleMesh tessellateWall(const Bowl& bowl, int segments) {
    const BowlSurface surface(bowl);
    const Vec2 foot(surface.radius(), surface.rimHeight());
    const Vec2 crest = foot + Vec2(0, bowl.wall);
    const std::vector<Parallel> rings = ringsOf({{foot, crest, {}}, {crest, foot, {}}}, segments);

    std::vector<double> cuts{-pi, pi};
    for (const BowlExit& exit : bowl.exits) {
        cuts.push_back(std::remainder(exit.azimuth - exit.width / 2, 2 * pi));
        cuts.push_back(std::remainder(exit.azimuth + exit.width / 2, 2 * pi));
    }
    std::ranges::sort(cuts);
    TriangleMesh mesh;
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        if (cuts[i] > cuts[i - 1] && hasWallAt(bowl, (cuts[i - 1] + cuts[i]) / 2)) {
            mesh.append(revolve(rings, segments, cuts[i - 1], cuts[i]));
        }
    }
    return mesh;
}

} // namespace polhode
