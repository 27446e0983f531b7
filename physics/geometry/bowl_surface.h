#pragma once

#include "physics/geometry/shape.h"

#include <span>
#include <vector>

namespace polhode {

/// The exact inner surface z(r) of a bowl, for contact, rays and drawing alike.
class BowlSurface {
public:
    explicit BowlSurface(const Bowl& bowl);

    /// A point of the profile, in the (r, z) half-plane.
    struct Foot {
        Vec2 point;
        Vec2 normal;      ///< unit, out of the solid
        double curvature; ///< of the profile; positive where it is hollow
    };

    double radius() const { return radius_; }
    double rimHeight() const { return rimHeight_; }
    /// Of the highest point, which on a drawn profile need not be the rim.
    double topHeight() const { return topHeight_; }
    double height(double r) const;

    /// The point of the profile at a distance `r` from the axis.
    Foot at(double r) const;

    /// The point of the profile, rim included, that is nearest to (r, z).
    Foot nearest(const Vec2& point) const;

    /// An upper bound on the surface's curvature, in any direction (1/m).
    double maxCurvature() const { return maxCurvature_; }

    /// A range of r.
    struct Span {
        double from;
        double to;
    };
    /// Whether it is anywhere convex in that range, along the profile or round the axis. Only there
    /// can it reach into a convex solid between the solid's corners.
    bool bulgesWithin(const Span& span) const {
        return span.to >= bulges_.from && span.from <= bulges_.to;
    }
    /// Where it is convex both ways, so that a flat face can rest on it. In each of these the
    /// profile falls ever more steeply.
    const std::vector<Span>& domes() const { return domes_; }

private:
    /// z, dz/dr and d2z/dr2, for the profiles that are never vertical.
    Vec3 graph(double r) const;
    void fitSpline(std::vector<Vec2> points);
    void findBulges();

    BowlProfile profile_;
    double radius_;
    double rimHeight_;
    double topHeight_ = 0;
    double sphereRadius_ = 0;
    double maxCurvature_ = 0;
    std::vector<Vec2> knots_;
    std::vector<double> slopes_;
    Span bulges_{infinity, -infinity};
    std::vector<Span> domes_;
};

/// Whether a point lies at the azimuth of one of the exits.
bool isInExit(std::span<const BowlExit> exits, const Vec3& point);

/// Whether the wall stands at this azimuth, or an exit does.
bool hasWallAt(const Bowl& bowl, double azimuth);

} // namespace polhode
