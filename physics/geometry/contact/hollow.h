#pragma once

// The pieces of things that are not convex: bowls, lathes with a hollow, and ribbons. The round
// ones are centred on their z axis.

#include "physics/geometry/bowl_surface.h"
#include "physics/geometry/contact/convex.h"
#include "physics/geometry/contact/manifold.h"
#include "physics/geometry/spline.h"

#include <memory>

namespace polhode {

/// The hollow of a bowl.
struct BowlFloor {
    std::shared_ptr<const BowlSurface> surface;
};

/// An (r, z) segment revolved about z. It is flat or faces the axis, and has the solid on its left.
struct Band {
    Vec2 from;
    Vec2 to;
    std::vector<BowlExit> exits;
};

/// The outer side of a convex solid of revolution, whose inside and ends may be hollow.
struct Skirt {
    /// How much of an end of the solid is real surface.
    enum class End { Nothing, Rim, Disc };

    Revolved solid;
    End below = End::Nothing;
    End above = End::Nothing;
    std::vector<BowlExit> exits;
    double wall = infinity; ///< how far (m) the real solid reaches behind the side

    /// Whether a contact with the solid is one with the real surface. `point` is midway across the
    /// gap, and `outward` is the normal that leaves the solid.
    bool admits(const Vec3& point, const Vec3& outward, double gap) const;
    /// How far a point is outside the sides, if they went on for ever. It is convex.
    double heightOverSides(const Vec3& point) const;
};

/// A short arc of a sharp circular edge.
struct Lip {
    Vec2 corner; ///< (r, z)
    double from; ///< azimuth
    double to;
    /// The (r, z) directions in which the two adjoining surfaces run into the edge. A contact
    /// counts only if its normal points beyond both, in the edge's Voronoi region.
    std::array<Vec2, 2> approaches;
    /// Whether it is touched only from the side of the axis, since a `Skirt` takes the rest.
    bool insideOnly = false;

    /// Whether skirts take all its contacts, as the profile rises through it.
    bool isHidden() const { return insideOnly && approaches[0].y() >= 0 && approaches[1].y() <= 0; }
    /// Whether it is touched at one of its points from the direction `outward`.
    bool faces(const Vec3& point, const Vec3& outward) const;
};

/// An (x, z) curve, extruded evenly along y, that can be touched from either side.
struct Strip {
    std::shared_ptr<const Spline> curve;
    double depth = 0;
};

inline Vec3 lipPoint(const Lip& lip, double azimuth) {
    return {lip.corner.x() * math::cos(azimuth), lip.corner.x() * math::sin(azimuth),
            lip.corner.y()};
}

/// Each fills an empty manifold. The solid is placed in the hollow piece's frame.
void collideHollow(const Solid& solid, const Plane& plane, double margin, Manifold& manifold);
void collideHollow(const Solid& solid, const BowlFloor& floor, double margin, Manifold& manifold);
void collideHollow(const Solid& solid, const Band& band, double margin, Manifold& manifold);
void collideHollow(const Solid& solid, const Skirt& skirt, double margin, Manifold& manifold);
void collideHollow(const Solid& solid, const Lip& lip, double margin, Manifold& manifold);
void collideHollow(const Solid& solid, const Strip& strip, double margin, Manifold& manifold);

/// The same for a piece of a surface, which has no centre to say which side it is on.
void collideFromEitherSide(const Solid& solid, const Skirt& skirt, double margin,
                           Manifold& manifold);

} // namespace polhode
