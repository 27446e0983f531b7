#pragma once

// In a crowd, most pairs hardly move relative to each other from one stride to the next. Their
// manifolds are then reused, as they are within a stride: the Jacobians stay fixed, and only the
// gaps are updated.

#include "physics/dynamics/approximate/body_summary.h"
#include "physics/dynamics/approximate/stride_contact.h"

#include <optional>
#include <vector>

namespace polhode {

/// A pair of pieces, as they stood when their manifold was found.
struct CachedPair {
    PairKey key;
    Eigen::Quaternionf turnA;
    Eigen::Quaternionf turnB;
    Vec3f apart; ///< from b's centre to a's
    Vec3f axis;  ///< the manifold's
    float reach; ///< it has every point with a gap up to this
    int firstPoint = 0;
    int pointCount = 0;
};

struct ManifoldCache {
    std::vector<CachedPair> pairs; ///< sorted by key
    std::vector<StridePoint> points;

    std::span<const StridePoint> pointsOf(const CachedPair& pair) const {
        return std::span(points).subspan(pair.firstPoint, pair.pointCount);
    }
};

/// How a cached pair has moved, to first order.
struct PairShift {
    Vec3f linear;
    Vec3f turnA;
    Vec3f turnB;

    /// Absent once either body has turned, or they have slid, too far for that.
    static std::optional<PairShift> since(const CachedPair& pair, const BodySummary& a,
                                          const BodySummary& b, double size) {
        constexpr float farthest = 0.03F; // rad, and as a share of the size
        const auto turnSince = [](const Eigen::Quaternionf& then,
                                  const Eigen::Quaternionf& now) -> Vec3f {
            const Eigen::Quaternionf turn = now * then.conjugate();
            return std::copysign(2.F, turn.w()) * turn.vec();
        };
        const PairShift shift{(a.center - b.center).cast<float>() - pair.apart,
                              turnSince(pair.turnA, a.turn), turnSince(pair.turnB, b.turn)};
        const auto length = static_cast<float>(size);
        const float most = std::max({shift.linear.squaredNorm() / (length * length),
                                     shift.turnA.squaredNorm(), shift.turnB.squaredNorm()});
        return most < farthest * farthest ? std::optional(shift) : std::nullopt;
    }

    float gapOf(const CachedPair& pair, const StridePoint& point) const {
        return point.gap + point.normal.dot(linear + turnA.cross(point.armA) -
                                            turnB.cross(point.armA + pair.apart));
    }
};

} // namespace polhode
