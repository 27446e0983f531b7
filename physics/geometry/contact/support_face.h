#pragma once

#include "physics/geometry/contact/convex.h"

#include <cstdint>
#include <utility>
#include <vector>

namespace polhode {

/// The vertex, edge, polygon or disc of a solid that best faces a given direction. Two of these are
/// clipped against each other to make a manifold.
struct SupportFace {
    enum class Kind { Point, Edge, Facet, Disc };

    struct Corner {
        Vec3 point;
        std::uint32_t id;          ///< of its vertex or ring
        std::uint32_t quarter = 0; ///< on a rim, the quarter turns from its farthest point
        Vec3 spoke = Vec3::Zero();
    };

    Kind kind = Kind::Point;
    /// A polygon's corners run counter-clockwise. A disc has its farthest point, then three more at
    /// quarter turns.
    std::vector<Corner> corners;
    Vec3 normal;       ///< of a polygon or disc
    Vec3 centre;       ///< a point of its plane
    double radius = 0; ///< a disc's; or for an edge, that of the round side it lies on

    bool isFlat() const { return kind == Kind::Facet || kind == Kind::Disc; }
    std::size_t edgeCount() const {
        return kind == Kind::Facet ? corners.size() : (kind == Kind::Edge ? 1 : 0);
    }
};

/// The two vertices that lie farthest along a direction in the solid's frame, the farthest first.
/// They are the ends of an edge.
std::pair<int, int> farthestTwo(const Polytope& solid, const Vec3& direction);

/// Reuses the storage of `supportFace`.
void findSupportFace(const Solid& solid, const Vec3& direction, SupportFace& supportFace);

/// Whether nothing of the solid lies beyond this point, along a unit direction.
bool isFarthest(const Solid& solid, const Vec3& point, const Vec3& direction);

} // namespace polhode
