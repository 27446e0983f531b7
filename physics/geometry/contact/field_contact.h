#pragma once

// A convex collider against a surface that is given by a signed distance field. A flat or concave
// surface can touch it only at its vertices, rims and round parts, so the field is evaluated
// exactly at each of those.

#include "physics/geometry/contact/convex.h"
#include "physics/geometry/contact/fields.h"
#include "physics/geometry/contact/manifold.h"

#include <algorithm>

namespace polhode {

/// Adds the points within `margin` to a manifold, all in the field's frame.
template <class Field>
class FieldContact {
public:
    FieldContact(const Field& field, const Transform& solid, double margin, Manifold& manifold)
        : field_(field), solid_(solid), margin_(margin), manifold_(manifold) {}

    void operator()(const Polytope& polytope) const {
        Feature feature = 0;
        for (const Vec3& vertex : polytope.vertices) {
            addBall(solid_.toWorld(vertex), 0, feature);
            feature += 4;
        }
    }

    void operator()(const Revolved& revolved) const {
        Feature feature = 0;
        for (const Ring& ring : revolved.rings) {
            const Vec3 centre = solid_.position + ring.z * solid_.rotation.col(2);
            if (ring.radius > 0) {
                addRim(centre, ring.radius, feature);
            } else {
                addBall(centre, ring.rounding, feature);
            }
            feature += 4;
        }
    }

    void operator()(const Ellipsoid& ellipsoid) const {
        const double length = ellipsoid.radii.maxCoeff();
        if (square(length) / ellipsoid.radii.minCoeff() * field_.maxCurvature() < bridgingRatio) {
            const Vec3 point = settle(ellipsoid, field_.probe(solid_.position).normal);
            addBall(point, 0, 0);
            return;
        }
        // The ellipsoid is flatter than the hollow, so it rests on its edge, as a rim does.
        Eigen::Index thinnest = 0;
        ellipsoid.radii.minCoeff(&thinnest);
        Feature feature = 0;
        for (const int turn : {1, 2}) {
            const Eigen::Index axis = (thinnest + turn) % 3;
            for (const double side : {-1, 1}) {
                const Vec3 end =
                    solid_.position + side * ellipsoid.radii[axis] * solid_.rotation.col(axis);
                const Vec3 point = settle(ellipsoid, field_.probe(end).normal);
                if (std::ranges::none_of(manifold_.points(), [&](const ContactPoint& known) {
                        return (known.position - point).norm() < distinctShare * length;
                    })) {
                    const Probe probe = field_.probe(point);
                    add(point, probe, probe.gap, feature++, (point - solid_.position).normalized());
                }
            }
        }
    }

private:
    /// A rim tilted by less than this (rad) has no deepest point, and any direction serves.
    static constexpr double levelTilt = 1e-9;
    /// Directions are refined to this (rad); the gap's error is its square.
    static constexpr double angleTolerance = 1e-7;
    static constexpr double maxNewtonTurn = 0.6;
    static constexpr int maxRefinements = 40;
    static constexpr double bridgingRatio = 0.8;
    static constexpr double distinctShare = 1e-2;
    static constexpr double negligibleSaddle = 5e-8; // m
    static constexpr double saddleReach = 6;

    void add(const Vec3& position, const Probe& probe, double gap, Feature feature,
             const Vec3& spoke = Vec3::Zero()) const {
        if (probe.onSurface && gap <= margin_) {
            manifold_.add({position, probe.normal, gap, feature, spoke});
        } else {
            manifold_.clearance = std::min(manifold_.clearance, std::max(gap, 0.0));
        }
    }

    void addBall(const Vec3& centre, double radius, Feature feature) const {
        const Probe probe = field_.probe(centre);
        add(centre - radius * probe.normal, probe, probe.gap - radius, feature);
    }

    /// The deepest point, and three more at quarter turns so that it can lie flat.
    void addRim(const Vec3& centre, double radius, Feature feature) const {
        const Vec3 axis = solid_.rotation.col(2);
        const Probe middle = field_.probe(centre);
        const Vec3 downhill = -perpendicularPart(middle.normal, axis);
        const double tilt = downhill.norm();
        const double sag = std::min(field_.maxCurvature() * radius, 1.0) * radius;
        const double lowest = middle.gap - std::min(radius * tilt + sag, radius);
        if (lowest > margin_) {
            manifold_.clearance = std::min(manifold_.clearance, lowest);
            return;
        }
        Vec3 spoke = tilt > levelTilt ? Vec3(perpendicularPart(downhill / tilt, axis))
                                      : axis.unitOrthogonal();
        Probe probe = field_.probe(centre + radius * spoke);
        if constexpr (!Field::flat) {
            descendRim(centre, radius, spoke, probe);
        }
        add(centre + radius * spoke, probe, probe.gap, feature, spoke);
        if (middle.gap - sag > margin_) {
            return;
        }
        std::array<Vec3, 3> others{axis.cross(spoke), -spoke, spoke.cross(axis)};
        // The gap's second harmonic round the rim; it makes two dips if it outweighs the first.
        const double saddle =
            square(radius) * std::abs(middle.curvatureAround - middle.curvatureAlong) / 4;
        if (saddle > negligibleSaddle && radius * tilt < saddleReach * saddle) {
            findSecondDip(centre, radius, spoke, others);
        }
        for (const Vec3& other : others) {
            probe = field_.probe(centre + radius * other);
            add(centre + radius * other, probe, probe.gap, ++feature, other);
        }
    }

    /// In a hollow that curves unequally, a nearly level rim rests on two points. The second takes
    /// the place of the nearest of `others`.
    void findSecondDip(const Vec3& centre, double radius, const Vec3& first,
                       std::array<Vec3, 3>& others) const {
        for (Vec3 spoke : std::array(others)) {
            Probe probe = field_.probe(centre + radius * spoke);
            descendRim(centre, radius, spoke, probe);
            if ((spoke - first).norm() > distinctShare) {
                *std::ranges::max_element(others, {}, [&](const Vec3& v) { return v.dot(spoke); }) =
                    spoke;
                return;
            }
        }
    }

    /// Newton's method on the angle round the rim.
    void descendRim(const Vec3& centre, double radius, Vec3& spoke, Probe& probe) const {
        for (int i = 0; i < maxRefinements; ++i) {
            const Vec3 tangent = solid_.rotation.col(2).cross(spoke);
            const double slope = probe.normal.dot(tangent);
            const double bend = radius * probe.bend(tangent) - probe.normal.dot(spoke);
            if (std::abs(slope) <= angleTolerance * bend ||
                (std::abs(slope) < levelTilt && bend > -levelTilt)) {
                return;
            }
            const bool trusted = std::abs(slope) < maxNewtonTurn * bend;
            const double turn = trusted ? -slope / bend : std::copysign(maxNewtonTurn, -slope);
            spoke = (spoke + turn * tangent).normalized();
            probe = field_.probe(centre + radius * spoke);
        }
    }

    /// The point of the ellipsoid whose normal opposes the surface's.
    Vec3 settle(const Ellipsoid& ellipsoid, Vec3 normal) const {
        Vec3 point;
        for (int i = 0; i < maxRefinements; ++i) {
            point = solid_.toWorld(support(ellipsoid, solid_.directionToLocal(-normal)));
            const Vec3 next = field_.probe(point).normal;
            if ((next - normal).squaredNorm() < square(levelTilt)) {
                break;
            }
            normal = next;
        }
        return point;
    }

    const Field& field_;
    const Transform& solid_;
    double margin_;
    Manifold& manifold_;
};

} // namespace polhode
