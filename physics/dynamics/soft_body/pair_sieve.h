#pragma once

#include "physics/core/simd.h"
#include "physics/dynamics/model/soft_body/soft_body_state.h"

#include <span>

namespace polhode {

/// A node's straight path, and a margin around it, as eight numbers in single precision: where it
/// starts, the margin, how far it goes, and 0.
inline Pack pathOf(const Vec3& start, double margin, const Vec3& way) {
    using Doubles = double __attribute__((vector_size(packSize * sizeof(double))));
    return {__builtin_convertvector(
        (Doubles{start.x(), start.y(), start.z(), margin, way.x(), way.y(), way.z(), 0}),
        Pack::Lanes)};
}

/// Lists the places of the pairs that may come within their thickness and margins along these
/// paths. It tests eight at a time. Pairs of edges must come after the others.
void sievePairs(std::span<const Pack> paths, std::span<const NearPair> pairs,
                std::vector<int>& kept);

} // namespace polhode
