#include "physics/dynamics/soft_body/patch_pairer.h"

#include "physics/core/invariant.h"
#include "physics/dynamics/islands/broad_phase.h"
#include "physics/dynamics/soft_body/pair_sieve.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// The edges of two sheets touch at this share of their thickness. Layers that lie flat then rest
/// on their nodes alone, and not on five times as many crossings too.
constexpr double crossingEdgesShare = 0.85;

/// Candidates are sieved in batches of about this many, which stay in the cache.
constexpr std::size_t candidatesInBatch = 512;

} // namespace

void PatchPairer::begin(const State& state, std::span<const PatchRegion> regions,
                        std::span<const Pack> paths, std::span<const Pack> nodeBoxes) {
    state_ = &state;
    regions_ = regions;
    paths_ = paths;
    nodeBoxes_ = nodeBoxes;
    listings_.assign(regions.size(), {});
    pairs_.clear();
    packCount_ = 0;
    candidateCounts_ = {};
}

void PatchPairer::listElements(int number) {
    Listing& listing = listings_[number];
    if (listing.starts) {
        return;
    }
    const PatchRegion& region = regions_[number];
    const Patch& patch = *region.patch;
    listing.counts = {static_cast<std::size_t>(patch.ownCount), patch.edges.size(),
                      patch.triangles.size() + patch.bareEdges.size()};
    require(std::ranges::max(listing.counts) <= mostElementsInPatch, "a patch is small");
    auto& starts = listing.starts.emplace();
    starts[0] = packCount_;
    for (std::size_t kind = 0; kind < KindCount; ++kind) {
        starts[kind + 1] = starts[kind] + (listing.counts[kind] + packSize - 1) / packSize;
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

void PatchPairer::pairElements(int firstNumber, Kind firstKind, int secondNumber, Kind secondKind) {
    const PatchRegion& first = regions_[firstNumber];
    const PatchRegion& second = regions_[secondNumber];
    const SoftBodyModel& a = *first.body->model;
    const SoftBodyModel& b = *second.body->model;
    const bool ofSheets = !a.mesh->isClosed && !b.mesh->isClosed &&
                          first.patch->bareEdges.empty() && second.patch->bareEdges.empty();
    const double thickness = (&a == &b ? 2 * a.selfRadius : a.radius + b.radius) *
                             (firstKind == Edges && ofSheets ? crossingEdgesShare : 1);
    const NearPair kind{.ofEdges = firstKind == Edges, .thickness = static_cast<float>(thickness)};
    std::vector<NearPair>& candidates = candidates_[kind.ofEdges ? 1 : 0];
    std::size_t& count = candidateCounts_[kind.ofEdges ? 1 : 0];
    const std::size_t most =
        count +
        listings_[firstNumber].counts[firstKind] * listings_[secondNumber].counts[secondKind] + 1;
    candidates.resize(std::max(candidates.size(), most));
    const auto listOf = [&](int number, Kind of) {
        const auto& starts = *listings_[number].starts;
        const std::size_t start = starts[of];
        return ElementList{&regions_[number].box, elements_.data() + start * packSize,
                           std::span(packs_).subspan(start, starts[of + 1] - start)};
    };
    const ElementList own = listOf(firstNumber, firstKind);
    const ElementList others = listOf(secondNumber, secondKind);
    count += vectorised<pairBoxes>(&own, &others, &kind, &candidates[count]);
}

void PatchPairer::sieveCandidates() {
    for (std::size_t kind = 0; kind < candidates_.size(); ++kind) {
        const std::size_t count = std::exchange(candidateCounts_[kind], 0);
        sievePairs(paths_, std::span(candidates_[kind]).first(count), kept_);
        for (const int place : kept_) {
            pairs_.push_back(candidates_[kind][place]);
        }
    }
    checkNearPairs(pairs_.size(), *state_);
}

void PatchPairer::meet(int first, int second) {
    listElements(first);
    listElements(second);
    pairElements(first, Nodes, second, Faces);
    pairElements(first, Edges, second, Edges);
    if (second != first) {
        pairElements(second, Nodes, first, Faces);
    }
    if (candidateCounts_[0] + candidateCounts_[1] > candidatesInBatch) {
        sieveCandidates();
    }
}

void PatchPairer::finish() {
    sieveCandidates();
    // The pairs' own order, in two comparisons.
    std::ranges::sort(pairs_, {}, [](const NearPair& pair) {
        const auto word = [&](int k) {
            return static_cast<std::uint64_t>(pair.nodes[k]) << 32U |
                   static_cast<std::uint64_t>(pair.nodes[k + 1]);
        };
        return std::pair(static_cast<std::uint64_t>(pair.ofEdges) << 63U | word(0), word(2));
    });
}

} // namespace polhode
