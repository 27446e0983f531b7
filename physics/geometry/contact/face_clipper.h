#pragma once

#include "physics/geometry/contact/manifold.h"
#include "physics/geometry/contact/support_face.h"

#include <utility>

namespace polhode {

/// The feature id of a contact point that comes from the solids' closest points, and not from
/// clipping.
inline constexpr Feature nearestPointFeature = ~Feature{3};

/// Whether a point is a corner of the first solid. Its id then does not depend on what it touches.
inline bool isCornerOfFirst(Feature feature) {
    return feature >> 30U == 0;
}

inline bool isCornerOfSecond(Feature feature) {
    return feature >> 30U == 1;
}

/// Clips two support faces against each other, projected along a normal, and makes a contact point
/// at each corner of their intersection.
class FaceClipper {
public:
    /// `least` is the solids' gap along the normal, and a lower bound on each point's gap.
    FaceClipper(const SupportFace& a, const SupportFace& b, Vec3 normal, double least,
                double margin, Manifold& manifold)
        : a_(a), b_(b), normal_(std::move(normal)), least_(least), margin_(margin),
          manifold_(manifold) {}

    void addCorners();
    void addCrossings();
    /// Edges that run side by side touch along a line: this adds its two ends.
    void addParallelEdges();

    /// The smallest gap of any point, unless that is well beyond the margin.
    double smallestGap() const { return smallest_; }

private:
    struct Edge {
        Vec3 from;
        Vec3 span;
        std::uint32_t id;
    };

    static Edge edgeOf(const SupportFace& supportFace, std::size_t i);
    Vec3 ontoPlane(const SupportFace& flat, const Vec3& point) const;
    /// Along the normal, from a point of one face to the plane of the other, which is flat.
    double gapTo(const SupportFace& flat, const Vec3& point) const;
    /// Whether a gap is so far beyond the margin that no caller has a use for it.
    bool isFar(double gap) const { return gap > 2 * std::max(margin_, seamTolerance); }
    void addCornersOf(const SupportFace& own, const SupportFace& other);
    void cross(const Edge& ofA, const Edge& ofB);
    void crossEdgesOfSecond(const Edge& ofA);
    void crossRim(const SupportFace& edged, const SupportFace& disc);
    void crossRims();
    void addSideBySide(const Edge& ofA, const Edge& ofB);
    void addPair(const Vec3& one, const Vec3& other, bool oneIsOnA, Feature feature,
                 const Vec3& spoke = Vec3::Zero());
    void add(const ContactPoint& point);

    const SupportFace& a_;
    const SupportFace& b_;
    Vec3 normal_;
    double least_;
    double margin_;
    Manifold& manifold_;
    double smallest_ = infinity;
};

} // namespace polhode
