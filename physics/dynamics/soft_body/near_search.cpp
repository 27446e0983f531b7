#include "physics/dynamics/soft_body/near_search.h"

#include "physics/core/invariant.h"
#include "physics/dynamics/islands/broad_phase.h"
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

/// The edges of two sheets touch at this share of their thickness. Layers that lie flat then rest
/// on their nodes alone, and not on five times as many crossings too.
constexpr double crossingEdgesShare = 0.85;

/// Patches move slowly past each other, so their tree is rebuilt only after this many searches.
constexpr int mostPatchRefits = 31;

/// Candidates are sieved in batches of about this many, which stay in the cache.
constexpr std::size_t candidatesInBatch = 512;

double thinnestRadius(const SoftBodyModel& model) {
    return model.selfRadius > 0 ? model.selfRadius : model.radius;
}

POLHODE_INLINE double farthestSquaredStray(Eigen::Index nodes, double step, double time,
                                           const double* x, const double* v, const double* from,
                                           const double* forecast) {
    double farthest = 0;
#pragma omp simd reduction(max : farthest)
    for (Eigen::Index i = 0; i < nodes; ++i) {
        const auto stray = [&](Eigen::Index at) {
            return square(x[at] + step * v[at] - from[at] - time * forecast[at]);
        };
        const double squared = stray(i) + stray(nodes + i) + stray(2 * nodes + i);
        farthest = squared > farthest ? squared : farthest;
    }
    return farthest;
}

} // namespace

bool stillHolds(const NearPairs& near, double age, std::span<NodeMover* const> movers,
                double step) {
    const auto holds = [&](const NearPairs::Forecast& forecast, const NodeMover* mover) {
        const SoftBodyState& now = *mover->state;
        return forecast.body == mover->model->id &&
               forecast.positions.rows() == now.positions.rows() &&
               vectorised<farthestSquaredStray>(
                   now.positions.rows(), step, std::min(age + step, near.horizon),
                   now.positions.data(), now.velocities.data(), forecast.positions.data(),
                   forecast.velocities.data()) <=
                   square(mover->model->skin + strayRadiusShare * thinnestRadius(*mover->model));
    };
    return std::ranges::equal(near.bodies, movers, holds);
}

void NearSearch::addRegions(const NodeMover& mover, const Vec3& origin, double horizon) {
    const SoftBodyModel& model = *mover.model;
    Pack* paths = &paths_[mover.firstNode];
    Pack* boxes = &nodeBoxes_[mover.firstNode];
    for (int node = 0; node < model.mass.size(); ++node) {
        paths[node] =
            pathOf(mover.position(node) - origin, model.skin, horizon * mover.velocity(node));
    }
    vectorised<boxPaths>(model.mesh->rest.size(),
                         static_cast<float>(alone_ ? model.selfRadius : model.radius), paths,
                         boxes);
    const auto firstRegion = static_cast<int>(regions_.size());
    const Eigen::Vector2f flat(std::cos(widestFlatAngle / 2), std::sin(widestFlatAngle / 2));
    for (const Patch& patch : model.patches) {
        Region& region = regions_.emplace_back(Region{{}, &patch, &mover, firstRegion});
        vectorised<uniteBoxes>(boxes, patch.nodes.data(), patch.nodes.size(), &region.box);
        const Pack::Lanes& box = region.box.lanes;
        bounds_.emplace_back(Vec3(box[0], box[1], box[2]), -Vec3(box[4], box[5], box[6]));
        if (model.selfRadius > 0 && patch.bareEdges.empty()) {
            if (const float c = vectorised<findCone>(paths, &patch, &region.axis); c > 0) {
                const float s = std::sqrt(1 - c * c);
                region.room = {flat.x() * c + flat.y() * s, flat.y() * c - flat.x() * s};
            }
        }
    }
}

// The angle between the axes must be under the sum of the two rooms.
bool NearSearch::areOneFlatSheet(const Region& first, int second) const {
    const Region& other = regions_[second];
    const Eigen::Vector2f& a = first.room;
    const Eigen::Vector2f& b = other.room;
    return a.x() > 0 && b.x() > 0 && a.y() * b.x() + a.x() * b.y() > 0 &&
           first.axis.dot(other.axis) > a.x() * b.x() - a.y() * b.y() &&
           std::ranges::count(first.patch->neighbours, second - first.firstRegion) > 0;
}

void NearSearch::listElements(Region& region) {
    if (region.starts) {
        return;
    }
    const Patch& patch = *region.patch;
    region.counts = {static_cast<std::size_t>(patch.ownCount), patch.edges.size(),
                     patch.triangles.size() + patch.bareEdges.size()};
    require(std::ranges::max(region.counts) <= mostElementsInPatch, "a patch is small");
    auto& starts = region.starts.emplace();
    starts[0] = packCount_;
    for (std::size_t kind = 0; kind < KindCount; ++kind) {
        starts[kind + 1] = starts[kind] + (region.counts[kind] + packSize - 1) / packSize;
    }
    packCount_ = starts.back();
    packs_.resize(std::max(packs_.size(), packCount_));
    elements_.resize(packs_.size() * packSize);
    std::size_t next = starts[0] * packSize;
    const int first = region.body->firstNode;
    const auto add = [&](int a, int b, int c) {
        elements_[next++].nodes = {first + patch.nodes[a], first + patch.nodes[b],
                                   first + patch.nodes[c]};
    };
    const auto fillPack = [&] {
        while (next % packSize != 0) {
            elements_[next++].nodes = {-1, -1, -1};
        }
    };
    for (int place = 0; place < patch.ownCount; ++place) {
        add(place, place, place);
    }
    fillPack();
    for (const auto& [a, b] : patch.edges) {
        add(a, b, b);
    }
    fillPack();
    for (const auto& [a, b, c] : patch.triangles) {
        add(a, b, c);
    }
    for (const auto& [a, b] : patch.bareEdges) {
        add(a, b, b);
    }
    fillPack();
    vectorised<packElements>(nodeBoxes_.data(), &elements_[starts[0] * packSize],
                             &packs_[starts[0]], packCount_ - starts[0]);
}

void NearSearch::pairElements(const Region& first, Kind firstKind, const Region& second,
                              Kind secondKind) {
    const SoftBodyModel& a = *first.body->model;
    const SoftBodyModel& b = *second.body->model;
    const bool ofSheets = !a.mesh->isClosed && !b.mesh->isClosed &&
                          first.patch->bareEdges.empty() && second.patch->bareEdges.empty();
    const double thickness = (&a == &b ? 2 * a.selfRadius : a.radius + b.radius) *
                             (firstKind == Edges && ofSheets ? crossingEdgesShare : 1);
    const NearPair kind{.ofEdges = firstKind == Edges, .thickness = static_cast<float>(thickness)};
    std::vector<NearPair>& candidates = candidates_[kind.ofEdges ? 1 : 0];
    std::size_t& count = candidateCounts_[kind.ofEdges ? 1 : 0];
    const std::size_t most = count + first.counts[firstKind] * second.counts[secondKind] + 1;
    candidates.resize(std::max(candidates.size(), most));
    const auto listOf = [&](const Region& region, Kind of) {
        const std::size_t start = (*region.starts)[of];
        return ElementList{&region.box, elements_.data() + start * packSize,
                           std::span(packs_).subspan(start, (*region.starts)[of + 1] - start)};
    };
    const ElementList own = listOf(first, firstKind);
    const ElementList others = listOf(second, secondKind);
    count += vectorised<pairBoxes>(&own, &others, &kind, &candidates[count]);
}

void NearSearch::sieveCandidates(const State& state) {
    for (std::size_t kind = 0; kind < candidates_.size(); ++kind) {
        const std::size_t count = std::exchange(candidateCounts_[kind], 0);
        sievePairs(paths_, std::span(candidates_[kind]).first(count), kept_);
        for (const int place : kept_) {
            pairs_.push_back(candidates_[kind][place]);
        }
    }
    checkNearPairs(pairs_.size(), state);
}

std::shared_ptr<const NearPairs> NearSearch::find(const Model& model, const State& state,
                                                  std::span<NodeMover* const> movers) {
    auto near = std::make_shared<NearPairs>();
    near->horizon = longestHorizon;
    for (const NodeMover* mover : movers) {
        const SoftBodyState& now = *mover->state;
        near->bodies.push_back({mover->model->id, now.positions, now.velocities});
        const double crossing = mover->model->shortestEdge / mover->fastestSpeed();
        near->horizon = std::max(std::min(near->horizon, horizonEdgeShare * crossing), tickLength);
    }
    alone_ = movers.size() == 1;
    paths_.resize(movers.back()->firstNode + movers.back()->model->mass.size());
    nodeBoxes_.resize(paths_.size());
    regions_.clear();
    bounds_.clear();
    pairs_.clear();
    packCount_ = 0;
    candidateCounts_ = {};
    for (const NodeMover* mover : movers) {
        addRegions(*mover, movers[0]->position(0), near->horizon);
    }
    // The tree's past changes only the order in which pairs are found, and they are sorted.
    if (std::exchange(treeSize_, bounds_.size()) == bounds_.size() &&
        ++refits_ <= mostPatchRefits) {
        tree_.refit(bounds_);
    } else {
        tree_.build(bounds_);
        refits_ = 0;
    }
    for (int number = 0; number < std::ssize(regions_); ++number) {
        Region& own = regions_[number];
        const SoftBodyModel& body = *own.body->model;
        const auto meet = [&](int otherNumber) {
            Region& other = regions_[otherNumber];
            if (other.body == own.body ? body.selfRadius == 0 || areOneFlatSheet(own, otherNumber)
                                       : model.ignoresSoft(body.id, other.body->model->id)) {
                return;
            }
            listElements(own);
            listElements(other);
            pairElements(own, Nodes, other, Faces);
            pairElements(own, Edges, other, Edges);
            if (&other != &own) {
                pairElements(other, Nodes, own, Faces);
            }
            if (candidateCounts_[0] + candidateCounts_[1] > candidatesInBatch) {
                sieveCandidates(state);
            }
        };
        tree_.forEachOverlap(bounds_[number], meet, number - 1);
    }
    sieveCandidates(state);
    std::ranges::sort(pairs_);
    near->pairs = pairs_;
    std::vector<bool> paired(paths_.size());
    for (const NearPair& pair : pairs_) {
        std::ranges::for_each(pair.nodes, [&](int node) { paired[node] = true; });
    }
    for (int node = 0; node < std::ssize(paired); ++node) {
        if (paired[node]) {
            near->nodes.push_back(node);
        }
    }
    return near;
}

} // namespace polhode
