#pragma once

// Flat and hollow surfaces, described by the signed distance from any point, in their own frame.

#include "physics/geometry/bowl_surface.h"
#include "physics/geometry/contact/convex.h"
#include "physics/geometry/spline.h"

#include <algorithm>

namespace polhode {

/// The signed distance field at one point: its value, gradient and curvatures.
struct Probe {
    double gap;
    Vec3 normal;
    /// False where the surface has ended. `gap` is then only a lower bound.
    bool onSurface = true;
    /// The principal curvatures of the surface of equal distance: along `around`, which on a turned
    /// surface runs round the z axis, and across that.
    Vec3 around = Vec3::UnitY();
    double curvatureAround = 0;
    double curvatureAlong = 0;

    bool isFlat() const { return curvatureAround == 0 && curvatureAlong == 0; }

    /// The second derivative of the gap along a straight line with this velocity.
    double bend(const Vec3& velocity) const {
        const double sideways = square(velocity.dot(around));
        const double along = velocity.squaredNorm() - sideways - square(velocity.dot(normal));
        return -curvatureAround * sideways - curvatureAlong * along;
    }

    /// How fast the normal changes along it.
    Vec3 normalRate(const Vec3& velocity) const {
        const Vec3 sideways = velocity.dot(around) * around;
        return -curvatureAround * sideways -
               curvatureAlong * (perpendicularPart(velocity, normal) - sideways);
    }
};

struct PlaneField {
    static constexpr bool flat = true;

    static double maxCurvature() { return 0; }
    static Probe probe(const Vec3& point) { return {point.z(), Vec3::UnitZ()}; }
};

struct BowlFloorField {
    static constexpr bool flat = false;

    const BowlSurface& surface;

    double maxCurvature() const { return surface.maxCurvature(); }

    Probe probe(const Vec3& point) const {
        const Vec2 place(point.head<2>().norm(), point.z());
        const Vec2 outward = place.x() > 0 ? Vec2(point.head<2>() / place.x()) : Vec2::UnitX();
        const BowlSurface::Foot foot = surface.nearest(place);
        const double gap = (place - foot.point).dot(foot.normal);
        const Vec3 normal(foot.normal.x() * outward.x(), foot.normal.x() * outward.y(),
                          foot.normal.y());
        // Past the rim, or nearer to the outside than to the hollow, other colliders take over.
        const bool beyond =
            foot.point.x() >= surface.radius() || (gap < 0 && -gap > surface.radius() - place.x());
        const double along = foot.curvature / std::max(1 - foot.curvature * gap, 0.1);
        return {beyond ? std::max(gap, 0.0) : gap,
                normal,
                !beyond,
                Vec3(-outward.y(), outward.x(), 0),
                place.x() > 0 ? -foot.normal.x() / place.x() : along,
                along};
    }
};

/// The field of a profile's straight edge, revolved about z, with the solid on the edge's left.
class BandField {
public:
    static constexpr bool flat = false;

    BandField(const Vec2& from, const Vec2& to, std::span<const BowlExit> exits)
        : from_(from), length_((to - from).norm()), along_((to - from) / length_), exits_(exits),
          curvature_(along_.y() != 0 ? -along_.y() / std::min(from.x(), to.x()) : 0) {}

    double maxCurvature() const { return curvature_; }

    Probe probe(const Vec3& point) const {
        const Vec3 outward = outwardFromAxis(point);
        const double r = point.dot(outward);
        const Vec2 offset = Vec2(r, point.z()) - from_;
        const Vec2 normal(along_.y(), -along_.x());
        const double place = offset.dot(along_);
        return {offset.dot(normal), normal.x() * outward + normal.y() * Vec3::UnitZ(),
                place >= -seamTolerance && place <= length_ + seamTolerance &&
                    !isInExit(exits_, point),
                Vec3::UnitZ().cross(outward), r > 0 ? -normal.x() / r : 0};
    }

private:
    Vec2 from_;
    double length_;
    Vec2 along_;
    std::span<const BowlExit> exits_;
    double curvature_;
};

/// The field of a strip, as one solid meets it: the side that the solid's centre is on is the
/// front.
struct StripField {
    static constexpr bool flat = false;
    const Spline& curve;
    double depth;
    Vec3 centre;
    double nearSide = sideOfCentre(); ///< 1 if the centre is on the left of the curve, or else -1

    double maxCurvature() const { return curve.maxCurvature(); }

    double sideOfCentre() const {
        const Vec2 place(centre.x(), centre.z());
        const Spline::Foot foot = curve.nearest(place);
        return std::copysign(1.0, (place - foot.point).dot(foot.normal));
    }

    Probe probe(const Vec3& point) const {
        const Spline::Foot foot = curve.nearest({point.x(), point.z()});
        // A solid whose centre is over the strip is carried by it, even if it is the wider.
        const double half = std::abs(centre.y()) <= depth / 2 ? infinity : depth / 2;
        const Vec3 place(foot.point.x(), std::clamp(point.y(), -half, half), foot.point.y());
        const Vec3 offset = point - place;
        if (foot.isEnd || offset.y() != 0) {
            // Each end has a collider of its own.
            return {offset.norm(), offset.normalized(), !foot.isEnd};
        }
        const Vec3 left(foot.normal.x(), 0, foot.normal.y());
        // The ends of a plank on a crest are clear, though its centre is under their tangents.
        const double side = nearSide * offset.dot(left) > seamTolerance
                                ? nearSide
                                : std::copysign(1.0, (centre - place).dot(left));
        const double gap = side * offset.dot(left);
        const double curvature = side * foot.curvature;
        return {.gap = gap,
                .normal = side * left,
                .curvatureAlong = curvature / std::max(1 - curvature * gap, 0.1)};
    }
};

} // namespace polhode
