#pragma once

// In a crowd, most pairs hardly move relative to each other from one stride to the next. Their
// manifolds are then reused, as they are within a stride: the Jacobians stay fixed, and only the
// gaps are updated. For a pair that is well apart, a separating plane is kept instead.

#include "physics/dynamics/approximate/body_summary.h"
#include "physics/dynamics/approximate/stride_contact.h"

#include <vector>

namespace polhode {

struct NeighbourList;

/// A pair of pieces, as they stood when they were last measured.
struct CachedPair {
    PairKey key;
    Eigen::Quaternionf turnA;
    Eigen::Quaternionf turnB;
    Vec3f apart; ///< from b's centre to a's
    Vec3f axis;  ///< the manifold's
    /// A manifold has every point with a gap up to this. For a plane it is the gap along the axis.
    float reach;
    std::uint16_t firstPoint = 0; ///< in its chunk
    std::uint8_t pointCount = 0;
    bool isPlane = false;
};

struct ManifoldCache {
    /// What one thread writes at a time.
    struct alignas(64) Chunk {
        PairKey first;                 ///< no earlier chunk has a key as great
        std::vector<CachedPair> pairs; ///< sorted by key
        std::vector<StridePoint> points;
    };

    std::shared_ptr<const std::vector<Chunk>> chunks;
    std::size_t pairCount = 0;                       ///< of the broad phase
    std::shared_ptr<const NeighbourList> neighbours; ///< may be null
};

/// How a cached pair has moved. A turn is twice the sine of half its angle, which is the chord that
/// it moves a point at unit distance along.
struct PairShift {
    PairShift(const CachedPair& pair, const BodySummary& a, const BodySummary& b)
        : linear((a.center - b.center).cast<float>() - pair.apart),
          turnA(turnBetween(pair.turnA, a.turn)), turnB(turnBetween(pair.turnB, b.turn)) {}

    static Vec3f turnBetween(const Eigen::Quaternionf& then, const Eigen::Quaternionf& now) {
        const Eigen::Quaternionf turn = now * then.conjugate();
        return std::copysign(2.F, turn.w()) * turn.vec();
    }

    /// Whether neither body has turned, and they have not slid, too far for `gapOf`.
    bool isSlight(double size) const {
        constexpr float farthest = 0.03F; // rad, and as a share of the size
        return linear.squaredNorm() < square(farthest * size) &&
               std::max(turnA.squaredNorm(), turnB.squaredNorm()) < farthest * farthest;
    }

    /// To first order.
    float gapOf(const CachedPair& pair, const StridePoint& point) const {
        return point.gap + point.normal.dot(linear + turnA.cross(point.armA) -
                                            turnB.cross(point.armA + pair.apart));
    }

    /// A lower bound on the gap across a plane, however far they have moved.
    float clearanceOf(const CachedPair& plane, const BodySummary& a, const BodySummary& b) const {
        return plane.reach + plane.axis.dot(linear) -
               a.swingRadius * turnA.cross(plane.axis).norm() -
               b.swingRadius * turnB.cross(plane.axis).norm();
    }

    Vec3f linear;
    Vec3f turnA;
    Vec3f turnB;
};

} // namespace polhode
