#pragma once

#include "physics/dynamics/approximate/manifold_cache.h"
#include "physics/dynamics/approximate/stride_limits.h"

#include <deque>
#include <utility>

namespace polhode {

using ManifoldPoints = std::array<StridePoint, Manifold::capacity>;

/// A pair from the broad phase, with what is known of it.
struct Candidate {
    const PairKey& key;
    const BodySummary& a;
    const BodySummary& b;
    const WarmStart* last = nullptr;
    const CachedPair* cached = nullptr;
    const StridePoint* cachedPoints = nullptr;

    double margin() const { return a.margin + b.margin; }
    Vec3 velocity() const { return a.velocity - b.velocity; }
};

/// The narrow phase of one pair after another, by the cheapest means that will do.
class PairExaminer {
public:
    /// `duration` is the longest that the stride may be. Only a crowd keeps and defers contacts.
    PairExaminer(const Model& model, const State& state, double duration, bool crowded)
        : model_(model), state_(state), duration_(duration), crowded_(crowded) {}

    enum class Finding { Apart, Deferred, Near, Easing };

    /// Where the results for a run of pairs go.
    struct Output {
        ManifoldCache::Chunk& kept; ///< what the next stride may reuse
        std::deque<StrideMaterial>& materials;
        StrideLimits& limits;
    };

    /// Unless they are apart, it writes the contact, whose points go to the front of `room`, and
    /// tightens the limits to suit it.
    Finding examine(const Candidate& pair, StrideContact& contact, StridePoint* room,
                    const Output& output);

    /// Finds the manifold afresh, from the contact's axis. Returns how far it is complete: see
    /// `CachedPair::reach`.
    float measure(const Candidate& pair, StrideContact& contact, StridePoint* room);

    /// Whether it has read any piece's shape since the last call.
    bool takeReadShapes() { return std::exchange(readShapes_, false); }

private:
    void meetBalls(const Candidate& pair, StrideContact& contact, StridePoint* room) const;
    void meetSolids(const Candidate& pair, StrideContact& contact, StridePoint* room,
                    ManifoldCache::Chunk& kept);
    bool reuseManifold(const Candidate& pair, StrideContact& contact, StridePoint* room) const;
    bool findPlane(const Candidate& pair, StrideContact& contact, ManifoldCache::Chunk& kept);
    bool staysOpen(const Candidate& pair, const Vec3f& axis, double gap) const;
    bool planeWillDo(const Candidate& pair, const Vec3f& axis, double gap) const;

    const Model& model_;
    const State& state_;
    double duration_;
    bool crowded_;
    bool readShapes_ = false;
    Manifold manifold_;
    std::pair<const Piece*, const Piece*> mixedPieces_;
};

} // namespace polhode
