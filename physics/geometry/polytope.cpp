#include "physics/geometry/polytope.h"

namespace polhode {

void Polytope::addFace(std::vector<int> corners) {
    const Vec3& first = vertices[corners[0]];
    Vec3 area = Vec3::Zero();
    for (std::size_t i = 2; i < corners.size(); ++i) {
        area += (vertices[corners[i - 1]] - first).cross(vertices[corners[i]] - first);
    }
    const Vec3 normal = area.normalized();
    faces.push_back({normal, normal.dot(first), std::move(corners)});
}

Polytope boxPolytope(const Vec3& size) {
    const Bounds box(-size / 2, size / 2);
    Polytope polytope{.isBox = true};
    // Bit k of a corner's number says which end of axis k it is at. The faces look along
    // -x, +x, -y, +y, -z and +z, which `findSupportFace` relies on.
    for (int corner = 0; corner < 8; ++corner) {
        polytope.vertices.push_back(box.corner(static_cast<Bounds::CornerType>(corner)));
    }
    for (int axis = 0; axis < 3; ++axis) {
        const int w = 1 << axis;
        const int u = 1 << (axis + 1) % 3;
        const int v = 1 << (axis + 2) % 3;
        polytope.addFace({0, v, u + v, u});
        polytope.addFace({w, w + u, w + u + v, w + v});
    }
    return polytope;
}

Polytope trianglePolytope(const Vec3& a, const Vec3& b, const Vec3& c) {
    Polytope polytope{{a, b, c}};
    polytope.addFace({0, 1, 2});
    polytope.addFace({0, 2, 1});
    return polytope;
}

} // namespace polhode
