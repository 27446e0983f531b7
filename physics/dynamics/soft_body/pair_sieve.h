#pragma once

#include "physics/core/simd.h"
#include "physics/dynamics/model/soft_body/soft_body_state.h"

#include <span>

namespace polhode {

/// A node's straight path, and a margin around it, as eight numbers in single precision: where it
/// starts, the margin, how far it goes, and 0.
inline Pack pathOf(const Vec3& start, double margin, const Vec3& way) {
    const auto single = [](double x) { return static_cast<float>(x); };
    return {Pack::Lanes{single(start.x()), single(start.y()), single(start.z()), single(margin),
                        single(way.x()), single(way.y()), single(way.z()), 0}};
}

/// Lists the places of the pairs that may come within their thickness and margins along these
/// paths. It tests eight at a time. Pairs of edges must come after the others.
void sievePairs(std::span<const Pack> paths, std::span<const NearPair> pairs,
                std::vector<int>& kept);

} // namespace polhode
