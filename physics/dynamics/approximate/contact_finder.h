#pragma once

#include "physics/dynamics/approximate/body_summary.h"
#include "physics/dynamics/approximate/manifold_cache.h"
#include "physics/dynamics/approximate/recycler.h"
#include "physics/dynamics/approximate/scratch.h"
#include "physics/dynamics/approximate/stride_limits.h"
#include "physics/dynamics/islands/broad_phase.h"

namespace polhode {

/// The narrow phase of a stride. Its storage is reused.
class ContactFinder {
public:
    /// Finds the manifolds of the broad phase's pairs that have an approximate body and no exact
    /// one. It tightens `limits` to suit them.
    void find(const Model& model, const State& state, const BroadPhase& search,
              std::span<const double> motionMargins, StrideLimits& limits);

    /// One for each pair, in order; with no points if it is no contact. They point into the state
    /// and this finder.
    std::span<StrideContact> contacts() { return contacts_; }

    /// Whether there are so many pairs that it caches manifolds, and uses `Precision::Rough`.
    bool isCrowded() const { return crowded_; }
    /// Null unless it is crowded.
    std::shared_ptr<const ManifoldCache> kept();

private:
    /// The results for one chunk of pairs, which one thread writes.
    struct alignas(64) ChunkOutput {
        std::vector<StridePoint> points;
        ManifoldCache kept;
        StrideLimits limits{1};
    };
    class Examiner;

    void describeBodies(const Model& model, const State& state);

    Scratch<BodySummary> summaries_; ///< by body; only those of approximate bodies are written
    std::vector<char> isApproximate_;
    std::vector<ChunkOutput> outputs_;
    std::size_t chunkCount_ = 0;
    Scratch<StrideContact> contacts_;
    Recycler<ManifoldCache> kept_;
    bool crowded_ = false;
};

} // namespace polhode
