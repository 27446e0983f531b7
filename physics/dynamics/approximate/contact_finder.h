#pragma once

#include "physics/dynamics/approximate/pair_examiner.h"
#include "physics/dynamics/approximate/recycler.h"
#include "physics/dynamics/approximate/scratch.h"

#include <deque>
#include <ranges>

namespace polhode {

/// What the broad phase gives a stride.
struct StridePairs {
    std::span<const PairKey> pairs;        ///< sorted
    std::span<const double> motionMargins; ///< by body
    /// If the next stride may use these pairs too.
    std::shared_ptr<const NeighbourList> neighbours;
};

/// The narrow phase of a stride. Its storage is reused.
class ContactFinder {
public:
    /// Finds the contacts of the pairs that have an approximate body and no exact one, and tightens
    /// `limits` to suit them. `slots` has each approximate body's slot, and -1 for any other. The
    /// model, the state and the margins must last until the stride is over.
    void find(const Model& model, const State& state, const StridePairs& near,
              std::span<const int> slots, StrideLimits& limits);

    /// Visits the contacts in order. The second slot is -1 for scenery.
    template <class Visitor>
    void forEachEntry(Visitor visit) const {
        for (const ChunkOutput& output : outputs_ | std::views::take(chunkCount_)) {
            std::ranges::for_each(output.entries, visit);
        }
    }

    /// Finds the points of a deferred contact that has none, as `find` would have. Several threads
    /// may call it at once.
    void complete(StrideContact& contact, ManifoldPoints& room) const;

    /// Whether there are so many pairs that it caches manifolds, defers open contacts, and uses
    /// `Precision::Rough`.
    bool isCrowded() const { return crowded_; }
    /// For the next stride. Null unless it is crowded.
    std::shared_ptr<const ManifoldCache> takeCache();

private:
    /// The results for one chunk of pairs, which one thread writes.
    struct alignas(64) ChunkOutput {
        std::vector<ContactEntry> entries;
        std::vector<StrideContact> contacts; ///< this and the points may have some to spare
        std::vector<StridePoint> points;
        std::deque<StrideMaterial> materials;
        StrideLimits limits{1};
    };

    void describeBodies();
    BodySummary describe(int body, const Piece* sample = nullptr) const;
    void findAmong(std::span<const PairKey> pairs, std::span<const int> slots, ChunkOutput& output,
                   ManifoldCache::Chunk& kept) const;
    void prefetchShapes(std::span<const PairKey> coming, std::span<const int> slots) const;

    const Model* model_ = nullptr;
    const State* state_ = nullptr;
    std::span<const double> motionMargins_;
    double duration_ = 0;
    bool crowded_ = false;

    Scratch<BodySummary> summaries_;  ///< by body; only those of approximate bodies are written
    std::deque<ChunkOutput> outputs_; ///< a vector would copy them all as it grew
    std::size_t chunkCount_ = 0;
    Recycler<std::vector<ManifoldCache::Chunk>> chunks_;
    ManifoldCache cache_;
};

} // namespace polhode
