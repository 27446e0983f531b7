#pragma once

#include "physics/geometry/contact/collider.h"
#include "physics/geometry/contact/fields.h"
#include "physics/geometry/contact/manifold.h"

#include <variant>

namespace polhode {

/// The smooth part of a collider's surface on which a contact point lies, as a field of distance in
/// the world's frame. A face, a side or a rounded end is carried on beyond its edges.
class SmoothSurface {
public:
    /// `body` is the place of the collider's body, and `above` is the centre of what touches it.
    SmoothSurface(const Collider& collider, const Transform& body, const ContactPoint& point,
                  const Vec3& above);

    Probe probe(const Vec3& point) const;
    /// Its greatest hollow curvature (1/m).
    double maxCurvature() const;
    /// Whether `probe` knows where it ends. If not, only the narrow phase can tell that a point is
    /// still on it.
    bool knowsItsEdges() const { return knowsItsEdges_; }

private:
    /// The plane that is tangent at the contact point.
    struct Flat {
        Vec3 point;
        Vec3 normal;
        static double maxCurvature() { return 0; }
    };
    struct Dome {
        Vec3 centre;
        double radius;
        static double maxCurvature() { return 0; }
        Probe probe(const Vec3& point) const;
    };
    struct Ovoid {
        const Ellipsoid* solid;
        static double maxCurvature() { return 0; }
        Probe probe(const Vec3& point) const;
    };

    void fitTo(const Revolved& solid, const Vec3& normal);

    Transform frame_;
    std::variant<Flat, Dome, Ovoid, BowlFloorField, BandField, StripField> field_;
    bool knowsItsEdges_ = false;
};

} // namespace polhode
