#pragma once

#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

#include <span>
#include <vector>

namespace polhode {

/// Throws `DivergenceError` if `count` exceeds `mostNearPairs`.
void checkNearPairs(std::size_t count, const State& state);

/// In the world's frame, for a body that has pieces.
Bounds boxOf(const BodyModel& model, const BodyState& body);

/// A body's motion margin (m): the farthest that any point of its surface is expected to move in
/// `duration`. The broad phase widens the body's box by this.
double motionMarginOf(const BodyModel& model, const BodyState& body, const ForceLaws& laws,
                      double duration);

/// The part of that which allows for its spin, and keeps within its envelopes. A body's travel
/// counts all of this as used, so the rest of the margin bounds how far the envelopes themselves
/// move.
double spinMarginOf(const BodyModel& model, const BodyState& body, double duration);

/// A bounding-volume hierarchy over bodies.
class BodyTree {
public:
    /// With `motionMargins`, which is indexed by body, each box is widened.
    void build(const Model& model, const State& state, std::span<const int> bodies,
               std::span<const double> motionMargins = {});
    /// Like `build`, but mostly just refits the tree while the number of bodies stays the same. The
    /// order of a search's results then depends on earlier calls.
    void follow(const Model& model, const State& state, std::span<const int> bodies,
                std::span<const double> motionMargins);

    bool empty() const { return bodies_.empty(); }
    /// The bodies that have colliders, and the box of each.
    std::span<const int> bodies() const { return bodies_; }
    std::span<const Bounds> boxes() const { return boxes_; }

    /// Calls `visit(body)` for each body that overlaps `box`, and whose index in `bodies()` is
    /// above `after`.
    template <class Visitor>
    void forEachOverlap(const Bounds& box, Visitor visit, int after = -1) const {
        tree_.forEachOverlap(box, [&](int item) { visit(bodies_[item]); }, after);
    }

private:
    void enclose(const Model& model, const State& state, std::span<const int> bodies,
                 std::span<const double> motionMargins);

    std::vector<int> bodies_;
    std::vector<Bounds> boxes_;
    BoundsTree tree_;
    int refits_ = 0; ///< since it was built
};

/// Finds the pairs of pieces that could touch if each body stays within its motion margin. Scenery
/// and sleeping bodies are in the trees of `State::sets`, which persist between searches.
class BroadPhase {
public:
    /// The pairs that these dynamic bodies, in order, make with each other and with bodies that are
    /// not dynamic. Sorted, and the first body of each is dynamic. Throws `DivergenceError` if
    /// there are too many. Envelopes are used if the margins' `duration` is given.
    std::span<const PairKey> find(const Model& model, const State& state,
                                  std::span<const int> bodies,
                                  std::span<const double> motionMargins, double duration = 0);

    /// The sleeping bodies that these, or any driven body, could touch.
    std::vector<int> findSleepers(const Model& model, const State& state,
                                  std::span<const int> bodies,
                                  std::span<const double> motionMargins);

    std::span<const PairKey> pairs() const { return pairs_; }

    /// The transform of a body that is in a pair of the last search.
    const Transform& place(int body) const { return places_[body]; }

    /// The narrow phase, for a pair of the last search.
    const Manifold& examine(const Model& model, const PairKey& key, double margin);

private:
    struct PlacedBody {
        int body;
        Transform place;
    };

    /// The results for one chunk of bodies, which one thread writes.
    struct alignas(64) ChunkOutput {
        std::vector<PairKey> pairs;
        std::vector<PlacedBody> others; ///< bodies that are not dynamic, some more than once
    };

    /// A body's bounding sphere, widened by its motion margin.
    struct Reach {
        Vec3 center;
        double radius;
        bool isBall; ///< the body itself is a sphere
    };

    void searchAround(const Model& model, const State& state, std::size_t mover,
                      std::span<const double> motionMargins, ChunkOutput& output) const;

    double duration_ = 0;
    std::vector<Transform> places_;
    std::vector<Reach> reaches_;
    std::vector<ChunkOutput> outputs_;
    BodyTree movers_;
    BodyTree driven_;
    std::vector<PairKey> pairs_;
    Manifold manifold_;
};

} // namespace polhode
