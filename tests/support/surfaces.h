#pragma once

// Models and concave shapes, built in code.

#include "physics/geometry/mesh_data.h"
#include "physics/geometry/tessellate.h"
#include "physics/shapes/shapes.h"

namespace polhode::test {

inline Mesh meshOf(const TriangleMesh& surface, double scale = 1) {
    return {"model.obj", scale, std::make_shared<const MeshData>(meshDataOf({{surface}}))};
}

/// A torus about z, of 2 x `segments` x `sides` triangles.
inline TriangleMesh ringSurface(double radius, double wireRadius, int segments, int sides) {
    std::vector<Parallel> rings;
    for (int i = 0; i <= sides; ++i) {
        const Vec2 normal(std::cos(2 * pi * i / sides), std::sin(2 * pi * i / sides));
        rings.push_back({Vec2(radius, 0) + wireRadius * normal, normal});
    }
    return revolve(rings, segments);
}

/// Its origin is halfway up, and its bottom is as thick as its wall.
inline Lathe cupOf(double radius, double height, double wall) {
    const double top = height / 2;
    return {{{0, -top},
             {radius, -top},
             {radius, top},
             {radius - wall, top},
             {radius - wall, wall - top},
             {0, wall - top}}};
}

inline Prism starOf(int points, double innerRadius, double outerRadius, double depth) {
    Prism star{{}, depth};
    for (int i = 0; i < 2 * points; ++i) {
        star.outline.emplace_back((i % 2 == 0 ? outerRadius : innerRadius) *
                                  Vec2(std::cos(pi * i / points), std::sin(pi * i / points)));
    }
    return star;
}

} // namespace polhode::test
