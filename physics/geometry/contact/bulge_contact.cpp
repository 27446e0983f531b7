#include "physics/geometry/contact/bulge_contact.h"

#include "physics/geometry/contact/nearest.h"

namespace polhode {
namespace {

// Above the features of vertices and rings.
constexpr Feature dipFeatures = 2U << 30U;
constexpr Feature summitFeatures = 3U << 30U;

/// An edge is sampled at this spacing, as a share of the surface's least radius of curvature.
constexpr double dipSpacing = 0.5;
constexpr int mostDipSamples = 64;
/// These leave a millionth of a span, and the gap's error is the square of that.
constexpr int bulgeBisections = 24;
/// An edge or a face that is tilted by less than this (rad) lies level.
constexpr double levelSlope = 1e-9;
/// A point is over a face if the solid's normal there is within this (rad) of the face's.
constexpr double overFaceSlack = 1e-6;

/// The place between two where a test turns from false to true.
template <class Test>
double firstWhere(double low, double high, Test holds) {
    for (int i = 0; i < bulgeBisections; ++i) {
        const double middle = (low + high) / 2;
        (holds(middle) ? high : low) = middle;
    }
    return (low + high) / 2;
}

/// A ball whose centre and radius change evenly along a line sweeps out an edge or a round side.
struct SweptBall {
    Vec3 from;
    Vec3 to;
    double fromRadius = 0;
    double toRadius = 0;
};

/// Adds the local minima of the gap between the two ends.
template <class Field>
void addDips(const Field& field, const SweptBall& line, Feature feature, double margin,
             Manifold& manifold) {
    const Vec3 span = line.to - line.from;
    const double length = span.norm();
    const double far = field.probe(line.from + span / 2).gap - length / 2 -
                       std::max(line.fromRadius, line.toRadius);
    if (far > margin) {
        manifold.clearance = std::min(manifold.clearance, far);
        return;
    }
    const auto slopeAt = [&](double share) {
        return (field.probe(line.from + share * span).normal.dot(span) + line.fromRadius -
                line.toRadius) /
               length;
    };
    const int samples = static_cast<int>(std::clamp(
        std::ceil(length * field.maxCurvature() / dipSpacing), 1.0, 1.0 * mostDipSamples));
    double falling = infinity; // the last place where the gap fell
    for (int i = 0; i <= samples; ++i) {
        const double share = static_cast<double>(i) / samples;
        const double slope = slopeAt(share);
        if (slope < -levelSlope) {
            falling = share;
        } else if (slope > levelSlope && falling < share) {
            const double dip = firstWhere(falling, share, [&](double s) { return slopeAt(s) > 0; });
            const Vec3 centre = line.from + dip * span;
            const double radius = std::lerp(line.fromRadius, line.toRadius, dip);
            const Probe probe = field.probe(centre);
            const double gap = probe.gap - radius;
            manifold.clearance = std::min(manifold.clearance, std::max(gap, 0.0));
            if (probe.onSurface && gap <= margin) {
                manifold.add({centre - radius * probe.normal, probe.normal, gap, feature});
            }
            feature += 4;
            falling = infinity;
        }
    }
}

template <class Field>
void addDipsOf(const Solid& solid, const Field& field, double margin, Manifold& manifold) {
    Feature feature = dipFeatures;
    const auto add = [&](const SweptBall& line) {
        addDips(field, line, feature, margin, manifold);
        feature += 4 * mostDipSamples;
    };
    if (const auto* polytope = solid.as<Polytope>()) {
        const auto vertex = [&](int i) { return solid.place.toWorld(polytope->vertices[i]); };
        for (const Polytope::Face& face : polytope->faces) {
            for (int from = face.corners.back(); const int to : face.corners) {
                if (from < to) {
                    add({vertex(from), vertex(to)});
                }
                from = to;
            }
        }
    } else if (const auto* revolved = solid.as<Revolved>()) {
        for (std::size_t i = 0; i < revolved->sides.size(); ++i) {
            // The ball within a ring that is tangent to the side.
            const Vec2& side = revolved->sides[i];
            const auto ballIn = [&](const Ring& ring) {
                const double radius = ring.radius / side.x();
                return std::pair(solid.place.toWorld({0, 0, ring.z - radius * side.y()}),
                                 radius + ring.rounding);
            };
            if (side.x() > levelSlope) {
                const auto [from, fromRadius] = ballIn(revolved->rings[i]);
                const auto [to, toRadius] = ballIn(revolved->rings[i + 1]);
                add({from, to, fromRadius, toRadius});
            }
        }
    }
}

/// Adds the point of each dome whose normal opposes that of a flat face, if it is over the face. A
/// dome that is a ring gets three more at quarter turns, so that the face can lie flat on it.
void addSummits(const Solid& solid, const Vec3& faceNormal, const BowlSurface& surface,
                Feature& feature, double margin, Manifold& manifold) {
    const Vec3 up = -(solid.place.rotation * faceNormal);
    const double lean = up.head<2>().norm();
    for (const BowlSurface::Span& dome : surface.domes()) {
        feature += 4;
        const auto leanAt = [&](double r) { return surface.at(r).normal.x(); };
        if (up.z() <= 0 || lean < leanAt(dome.from) - levelSlope || lean > leanAt(dome.to)) {
            continue;
        }
        const double r = firstWhere(dome.from, dome.to, [&](double x) { return leanAt(x) > lean; });
        Vec3 spoke = lean > levelSlope ? outwardFromAxis(up) : Vec3::UnitX();
        const bool isRing = dome.from > 0;
        for (Feature quarter = 0; quarter < (isRing ? 4U : 1U); ++quarter) {
            const Vec3 point = r * spoke + surface.height(r) * Vec3::UnitZ();
            const Nearest nearest = nearestOn(solid, point);
            manifold.clearance = std::min(manifold.clearance, std::max(nearest.distance, 0.0));
            if (nearest.distance <= margin && (nearest.normal + up).norm() < overFaceSlack) {
                manifold.add({point, up, nearest.distance, feature + quarter,
                              isRing ? spoke : Vec3::Zero()});
            }
            spoke = Vec3::UnitZ().cross(spoke);
        }
    }
}

} // namespace

void addBulgeContacts(const Solid& solid, const BowlSurface& surface, double margin,
                      Manifold& manifold) {
    addDipsOf(solid, BowlFloorField{surface}, margin, manifold);
    Feature feature = summitFeatures;
    if (const auto* polytope = solid.as<Polytope>()) {
        for (const Polytope::Face& face : polytope->faces) {
            addSummits(solid, face.normal, surface, feature, margin, manifold);
        }
    } else if (const auto* revolved = solid.as<Revolved>()) {
        if (revolved->rings.front().radius > 0) {
            addSummits(solid, -Vec3::UnitZ(), surface, feature, margin, manifold);
        }
        if (revolved->rings.back().radius > 0) {
            addSummits(solid, Vec3::UnitZ(), surface, feature, margin, manifold);
        }
    }
}

void addCrestContacts(const Solid& solid, const StripField& field, double margin,
                      Manifold& manifold) {
    addDipsOf(solid, field, margin, manifold);
}

} // namespace polhode
