#include "physics/geometry/prism.h"

#include "physics/geometry/polygon.h"

namespace polhode {
namespace {

Polytope extruded(const Polygon& polygon, double depth) {
    Polytope solid;
    for (const double y : {-depth / 2, depth / 2}) {
        for (const Vec2& corner : polygon) {
            solid.vertices.emplace_back(corner.x(), y, corner.y());
        }
    }
    const int count = static_cast<int>(polygon.size());
    std::vector<int> front;
    std::vector<int> back;
    for (int i = 0; i < count; ++i) {
        front.push_back(i);
        back.push_back(2 * count - 1 - i);
    }
    solid.addFace(std::move(front));
    solid.addFace(std::move(back));
    for (int i = 0; i < count; ++i) {
        const int next = (i + 1) % count;
        solid.addFace({i, i + count, next + count, next});
    }
    return solid;
}

} // namespace

std::vector<Polytope> convexParts(const Prism& prism) {
    const auto pieces = convexPieces(prism.outline);
    std::vector<Polytope> parts;
    for (const Polygon& piece : *pieces) {
        parts.push_back(extruded(piece, prism.depth));
    }
    return parts;
}

} // namespace polhode
