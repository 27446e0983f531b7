#pragma once

#include "physics/core/math.h"

#include <cstdint>
#include <initializer_list>

namespace polhode {

/// A random stream that depends only on its keys, and not on the standard library. It is SplitMix64
/// (Steele, Lea and Flood 2014).
class Random {
public:
    Random(std::initializer_list<std::int64_t> keys) {
        for (const std::int64_t key : keys) {
            state_ = bits() ^ static_cast<std::uint64_t>(key);
        }
    }

    std::uint64_t bits() {
        std::uint64_t z = state_ += 0x9e3779b97f4a7c15U;
        z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
        z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
        return z ^ (z >> 31U);
    }

    /// Strictly between 0 and 1.
    double uniform() { return (static_cast<double>(bits() >> 12U) + 0.5) * 0x1p-52; }

    /// With mean 0 and deviation 1, by Box and Muller's transform.
    double normal() {
        const double radius = std::sqrt(-2 * math::log(uniform()));
        return radius * math::cos(2 * pi * uniform());
    }

private:
    std::uint64_t state_ = 0;
};

} // namespace polhode
