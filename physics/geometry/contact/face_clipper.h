#pragma once

#include "physics/geometry/contact/manifold.h"
#include "physics/geometry/contact/support_face.h"

#include <array>
#include <span>
#include <vector>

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
    FaceClipper(const SupportFace& a, const SupportFace& b, const Vec3& normal, double least,
                double margin, Manifold& manifold);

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

    /// The plane through an edge that runs along the normal.
    struct Side {
        Vec3 inward; ///< as long as the edge is, seen along the normal
        double offset;
        double scale; ///< the square of that length

        double depthOf(const Vec3& point) const { return inward.dot(point) - offset; }
    };

    /// A face, as it is seen along the normal.
    struct Outline {
        Outline(const SupportFace& whole, const Vec3& normal, std::vector<Side>& room);

        const Vec3& cornerAfter(std::size_t i) const {
            return face.corners[i + 1 < face.corners.size() ? i + 1 : 0].point;
        }
        /// Along the normal, from a point of the other face to the plane of this one, which is
        /// flat.
        double gapTo(const Vec3& point) const { return slope.dot(point - face.centre); }
        /// Whether a point in that plane lies inside the face.
        bool encloses(const Vec3& point) const;

        const SupportFace& face;
        Vec3 slope = Vec3::Zero();
        std::span<const Side> sides; ///< one for each edge
    };

    /// Only one clipper on each thread may be in use.
    static std::array<std::vector<Side>, 2>& sideRoom();
    static Edge edgeOf(const SupportFace& supportFace, std::size_t i);
    Vec3 ontoPlane(const SupportFace& flat, const Vec3& point) const;
    /// Whether a gap is so far beyond the margin that no caller has a use for it.
    bool isFar(double gap) const { return gap > 2 * std::max(margin_, seamTolerance); }
    void addCornersOf(const SupportFace& own, const Outline& other);
    void cross(const Edge& ofA, const Edge& ofB);
    void crossEdgesOfSecond(std::size_t edgeOfA);
    void crossRim(const SupportFace& edged, const SupportFace& disc);
    void crossRims();
    void addSideBySide(const Edge& ofA, const Edge& ofB);
    void addPair(const Vec3& one, const Vec3& other, bool oneIsOnA, Feature feature);
    void add(const ContactPoint& point);

    const SupportFace& a_;
    const SupportFace& b_;
    Outline outlineA_;
    Outline outlineB_;
    Vec3 normal_;
    double least_;
    double margin_;
    Manifold& manifold_;
    double smallest_ = infinity;
};

} // namespace polhode
