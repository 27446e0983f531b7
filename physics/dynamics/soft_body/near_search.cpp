#include "physics/dynamics/soft_body/near_search.h"

#include "physics/core/parallel.h"
#include "physics/dynamics/islands/broad_phase.h"
#include "physics/dynamics/model/soft_body/soft_body_motion.h"
#include "physics/dynamics/soft_body/pair_sieve.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// The horizon is the time in which the fastest node covers this share of an edge, but from one
/// tick to this many. A longer one lists more pairs, and a shorter one is searched more often.
constexpr double horizonEdgeShare = 1;
constexpr double longestHorizon = 4 * tickLength;

/// A sheet whose normals are all within this angle (rad) of each other cannot meet itself (Volino
/// and Magnenat-Thalmann 1994), and is far from a fold that could.
constexpr float widestFlatAngle = 2.6F;

/// A node may stray beyond its skin by this share of half its thickness. Two surfaces may then
/// overlap before they are listed, but no deeper than contacts push out with ease.
constexpr double strayRadiusShare = 0.5;

/// Patches move slowly past each other, so their tree is rebuilt only after this many searches.
constexpr int mostPatchRefits = 31;

/// With fewer, a search is over before another thread could take its part.
constexpr int fewestNodesInTask = 1000;
/// Tasks take turns at runs of this many patches, since the work lies in the few that are crumpled.
constexpr int patchesInRun = 16;

double thinnestRadius(const SoftBodyModel& model) {
    return model.selfRadius > 0 ? model.selfRadius : model.radius;
}

POLHODE_INLINE float farthestSquaredStray(NodeRange range, const SoftBodyState* now, double step,
                                          const NearPairs::Forecast* forecast, float time) {
    const Eigen::Index nodes = now->positions.rows();
    const double* x = now->positions.data();
    const double* v = now->velocities.data();
    const float* from = forecast->positions.data();
    const float* along = forecast->velocities.data();
    const Vec3 origin = forecast->origin;
    float farthest = 0;
#pragma omp simd simdlen(8) reduction(max : farthest)
    for (Eigen::Index i = range.from; i < range.until; ++i) {
        const auto stray = [&](int axis, double start) {
            const Eigen::Index at = axis * nodes + i;
            const float off =
                static_cast<float>(x[at] + step * v[at] - start) - from[at] - time * along[at];
            return off * off;
        };
        const float squared = stray(0, origin.x()) + stray(1, origin.y()) + stray(2, origin.z());
        farthest = squared > farthest ? squared : farthest;
    }
    return farthest;
}

} // namespace

bool stillHolds(const NearPairs& near, double age, std::span<NodeMover* const> movers,
                double step) {
    const auto holds = [&](const NearPairs::Forecast& forecast, NodeMover* mover) {
        const SoftBodyState& now = *mover->state;
        const auto strayOf = [&](NodeRange range) {
            return vectorised<farthestSquaredStray>(
                range, &now, step, &forecast,
                static_cast<float>(std::min(age + step, near.horizon)));
        };
        return forecast.body == mover->model->id &&
               forecast.positions.rows() == now.positions.rows() &&
               std::ranges::max(mover->overNodes(strayOf)) <=
                   square(mover->model->skin + strayRadiusShare * thinnestRadius(*mover->model));
    };
    return std::ranges::equal(near.bodies, movers, holds);
}

void NearSearch::tracePaths(const NodeMover& mover, const Vec3& origin, double horizon, int from,
                            int until) {
    const SoftBodyModel& model = *mover.model;
    Pack* paths = &paths_[mover.firstNode];
    for (int node = from; node < until; ++node) {
        paths[node] =
            pathOf(mover.position(node) - origin, model.skin, horizon * mover.velocity(node));
    }
    vectorised<boxPaths>(until - from, static_cast<float>(alone_ ? model.selfRadius : model.radius),
                         paths + from, &nodeBoxes_[mover.firstNode] + from);
}

void NearSearch::measureRegion(int number) {
    static const Eigen::Vector2f flat(math::cos(widestFlatAngle / 2),
                                      math::sin(widestFlatAngle / 2));
    PatchRegion& region = regions_[number];
    const Patch& patch = *region.patch;
    const int firstNode = region.body->firstNode;
    vectorised<uniteBoxes>(&nodeBoxes_[firstNode], patch.nodes.data(), patch.nodes.size(),
                           &region.box);
    const Pack::Lanes& box = region.box.lanes;
    bounds_[number] = {Vec3(box[0], box[1], box[2]), -Vec3(box[4], box[5], box[6])};
    if (region.body->model->selfRadius > 0 && patch.bareEdges.empty()) {
        if (const float c = vectorised<findCone>(&paths_[firstNode], &patch, &region.axis); c > 0) {
            const float s = std::sqrt(1 - c * c);
            region.room = {flat.x() * c + flat.y() * s, flat.y() * c - flat.x() * s};
        }
    }
}

void NearSearch::placeRegions(std::span<NodeMover* const> movers, double horizon, int tasks) {
    alone_ = movers.size() == 1;
    paths_.resize(movers.back()->firstNode + movers.back()->model->mass.size());
    nodeBoxes_.resize(paths_.size());
    regions_.clear();
    for (const NodeMover* mover : movers) {
        const auto firstRegion = static_cast<int>(regions_.size());
        for (const Patch& patch : mover->model->patches) {
            regions_.push_back({{}, &patch, mover, firstRegion});
        }
    }
    bounds_.resize(regions_.size());
    const auto share = [&](std::size_t count, std::size_t task) {
        return static_cast<int>(count * task / tasks);
    };
    forEachInParallel(tasks, [&](std::size_t task) {
        for (const NodeMover* mover : movers) {
            const std::size_t count = mover->model->mesh->rest.size();
            tracePaths(*mover, movers[0]->position(0), horizon, share(count, task),
                       share(count, task + 1));
        }
    });
    forEachInParallel(tasks, [&](std::size_t task) {
        for (int i = share(regions_.size(), task); i < share(regions_.size(), task + 1); ++i) {
            measureRegion(i);
        }
    });
    // The tree's past changes only the order in which pairs are found, and they are sorted.
    if (std::exchange(treeSize_, bounds_.size()) == bounds_.size() &&
        ++refits_ <= mostPatchRefits) {
        tree_.refit(bounds_);
    } else {
        tree_.build(bounds_);
        refits_ = 0;
    }
}

// The angle between the axes must be under the sum of the two rooms.
bool NearSearch::areOneFlatSheet(const PatchRegion& first, int second) const {
    const PatchRegion& other = regions_[second];
    const Eigen::Vector2f& a = first.room;
    const Eigen::Vector2f& b = other.room;
    return a.x() > 0 && b.x() > 0 && a.y() * b.x() + a.x() * b.y() > 0 &&
           first.axis.dot(other.axis) > a.x() * b.x() - a.y() * b.y() &&
           std::ranges::count(first.patch->neighbours, second - first.firstRegion) > 0;
}

/// Pairs a region with itself and the later ones.
void NearSearch::pairRegion(const Model& model, int number, PatchPairer& pairer) const {
    const PatchRegion& own = regions_[number];
    const SoftBodyModel& body = *own.body->model;
    const auto meet = [&](int otherNumber) {
        const PatchRegion& other = regions_[otherNumber];
        if (other.body == own.body ? body.selfRadius > 0 && !areOneFlatSheet(own, otherNumber)
                                   : !model.ignoresSoft(body.id, other.body->model->id)) {
            pairer.meet(number, otherNumber);
        }
    };
    tree_.forEachOverlap(bounds_[number], meet, number - 1);
}

std::shared_ptr<const NearPairs> NearSearch::find(const Model& model, const State& state,
                                                  std::span<NodeMover* const> movers) {
    auto near = std::make_shared<NearPairs>();
    near->horizon = longestHorizon;
    for (const NodeMover* mover : movers) {
        const SoftBodyState& now = *mover->state;
        const Vec3 origin = now.positions.row(0);
        near->bodies.push_back({mover->model->id, origin,
                                (now.positions.rowwise() - origin.transpose()).cast<float>(),
                                now.velocities.cast<float>()});
        const double crossing = mover->model->shortestEdge / fastestSpeedOf(*mover->state);
        near->horizon = std::max(std::min(near->horizon, horizonEdgeShare * crossing), tickLength);
    }
    const auto nodes = movers.back()->firstNode + movers.back()->model->mass.size();
    const int tasks = std::clamp(static_cast<int>(nodes / fewestNodesInTask), 1, threadsInUse());
    placeRegions(movers, near->horizon, tasks);
    pairers_.resize(std::max<std::size_t>(pairers_.size(), tasks));
    forEachInParallel(tasks, [&](std::size_t task) {
        PatchPairer& pairer = pairers_[task];
        pairer.begin(state, regions_, paths_, nodeBoxes_);
        for (int number = 0; number < std::ssize(regions_); ++number) {
            if (std::cmp_equal(number / patchesInRun % tasks, task)) {
                pairRegion(model, number, pairer);
            }
        }
        pairer.finish();
    });
    std::vector<NearPair>& pairs = near->pairs;
    for (const PatchPairer& pairer : std::span(pairers_).first(tasks)) {
        const auto added = pairs.insert(pairs.end(), pairer.pairs().begin(), pairer.pairs().end());
        std::ranges::inplace_merge(pairs, added);
        checkNearPairs(pairs.size(), state);
    }
    std::vector<char> paired(paths_.size());
    for (const NearPair& pair : pairs) {
        std::ranges::for_each(pair.nodes, [&](int node) { paired[node] = 1; });
    }
    for (int node = 0; node < std::ssize(paired); ++node) {
        if (paired[node] != 0) {
            near->nodes.push_back(node);
        }
    }
    return near;
}

} // namespace polhode
