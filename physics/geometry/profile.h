#pragma once

#include "physics/core/math.h"

#include <optional>
#include <vector>

namespace polhode {

/// A piece of a round solid's outline in the (r, z) half-plane, with the solid on its left.
/// Turned about z it is a band of a cone or, if it has a `ballCenter`, of a sphere.
struct ProfileEdge {
    Vec2 from;
    Vec2 to;
    std::optional<double> ballCenter; ///< z of the sphere's centre; such an edge rises

    double ballRadius() const { return (from - Vec2(0, *ballCenter)).norm(); }
    /// Unit, out of the solid, at a point of the edge.
    Vec2 normalAt(const Vec2& point) const;
    bool operator==(const ProfileEdge&) const = default;
};

/// The exact outline of a solid of revolution, for rays, bounds and drawing alike.
using Profile = std::vector<ProfileEdge>;

/// Straight edges through points that go from the axis back to the axis, either way round.
Profile straightProfile(std::vector<Vec2> points);

Profile ballProfile(double radius);

} // namespace polhode
