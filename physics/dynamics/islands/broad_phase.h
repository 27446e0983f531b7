#pragma once

#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

#include <span>
#include <vector>

namespace polhode {

/// Throws `DivergenceError` for more than a step can hold.
void checkNearPairs(std::size_t count, const State& state);

/// How far any of a body's surface is expected to move in this time, at the most.
double motionMarginOf(const BodyModel& model, const BodyState& body, const ForceLaws& laws,
                      double duration);

/// Bodies, by where they are.
class BodyTree {
public:
    /// With `motionMargins`, which is indexed by body, each box is widened.
    void build(const Model& model, const State& state, std::span<const int> bodies,
               std::span<const double> motionMargins = {});
    /// The same, and quicker while the bodies stay the same. The order of a search then depends on
    /// where they have been.
    void follow(const Model& model, const State& state, std::span<const int> bodies,
                std::span<const double> motionMargins);

    bool empty() const { return bodies_.empty(); }
    /// Those that can touch, each with its box.
    std::span<const int> bodies() const { return bodies_; }
    std::span<const Bounds> boxes() const { return boxes_; }

    /// Among those that come later in `bodies` than the place `after`.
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

/// The broad phase: which pieces could meet if each body strays no farther than its allowance.
/// Scenery and sleepers lie in the sets's trees, which outlast a search.
class BroadPhase {
public:
    /// The pairs that these dynamic bodies, in order, make with each other and with bodies that are
    /// not dynamic. Sorted, and the first body of each is dynamic. Throws `DivergenceError` if
    /// there are too many.
    std::span<const PairKey> find(const Model& model, const State& state,
                                  std::span<const int> bodies,
                                  std::span<const double> motionMargins);

    /// The sleeping bodies that these, or any driven body, could touch.
    std::vector<int> findSleepers(const Model& model, const State& state,
                                  std::span<const int> bodies,
                                  std::span<const double> motionMargins);

    std::span<const PairKey> pairs() const { return pairs_; }

    /// Of a body in one of the pairs of the last search.
    const Transform& place(int body) const { return places_[body]; }

    /// The narrow phase, for a pair of the last search.
    const Manifold& examine(const Model& model, const PairKey& key, double margin);

private:
    /// What one run of bodies gave.
    struct alignas(64) ChunkOutput {
        std::vector<PairKey> pairs;
        std::vector<int> others; ///< bodies that are not dynamic
    };

    /// A ball that holds a body wherever it may stray.
    struct Reach {
        Vec3 center;
        double radius;
        bool isBall; ///< so is the body
    };

    void searchAround(const Model& model, const State& state, std::size_t mover,
                      std::span<const double> motionMargins, ChunkOutput& output) const;

    std::vector<Transform> places_;
    std::vector<Reach> reaches_;
    std::vector<ChunkOutput> outputs_;
    BodyTree movers_;
    BodyTree driven_;
    std::vector<PairKey> pairs_;
    Manifold manifold_;
};

} // namespace polhode
