#pragma once

#include "physics/geometry/contact/transform.h"
#include "physics/geometry/filled_space.h"

namespace polhode {

/// The part of a solid that is within an upright box of fluid.
struct Immersed {
    double volume = 0;
    Vec3 moment = Vec3::Zero(); ///< the volume times its centroid's offset from the solid's origin
    /// The integral of the depth over that part, plus the box's whole depth times whatever has sunk
    /// out through its bottom (m^4). Times rho g, it is the potential energy of the buoyancy.
    double depthIntegral = 0;
    bool crossesSide = false;
};

/// A closed surface that can be dipped in a fluid.
class Displacer {
public:
    /// The surface may only approximate a curved solid, whose true volume is given if it is known.
    Displacer(ClosedSurface surface, const Vec3& origin, std::optional<double> trueVolume);
    /// Declares the solid a ball. The closed form for a cap then replaces the surface, except where
    /// the ball crosses a side of the box.
    void beBall(double radius) { ballRadius_ = radius; }

    double volume() const { return volume_; }
    /// Of a ball about the origin that holds it.
    double reach() const { return reach_; }

    Immersed immersedIn(const Bounds& box, const Transform& place) const;

private:
    /// What is under a level and within the box's sides, with depths from that level.
    Immersed under(double level, const Bounds& box, const Transform& place, bool withinSides) const;

    std::vector<Vec3> corners_;
    std::vector<std::array<int, 3>> triangles_;
    double volume_ = 0;
    double scale_ = 1; ///< the true volume over the surface's
    Vec3 centroid_ = Vec3::Zero();
    double reach_ = 0;
    double ballRadius_ = 0;
};

} // namespace polhode
