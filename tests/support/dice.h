#pragma once

#include "physics/core/math.h"

#include <cstdint>
#include <functional>
#include <random>

namespace polhode::test {

/// Random values, the same with every standard library. A draw of 0 gives the least or simplest
/// value, which is what a failing property shrinks towards.
class Dice {
public:
    explicit Dice(unsigned seed)
        : draw_([engine = std::mt19937(seed)]() mutable {
              return static_cast<std::uint32_t>(engine());
          }) {}
    explicit Dice(std::function<std::uint32_t()> draw) : draw_(std::move(draw)) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(draw_()) / std::mt19937::max();
    }

    Vec3 vector(double low, double high) {
        const double x = between(low, high);
        const double y = between(low, high);
        return {x, y, between(low, high)};
    }

    /// Even over the sphere.
    Vec3 direction() {
        const double z = between(-1, 1);
        const double azimuth = between(0, 2 * pi);
        const double r = std::sqrt(1 - z * z);
        return {r * std::cos(azimuth), r * std::sin(azimuth), z};
    }

    Quat orientation() { return turnBy(vector(-3, 3)); }
    std::size_t below(std::size_t count) { return draw_() % count; }
    std::uint32_t bits() { return draw_(); }

private:
    std::function<std::uint32_t()> draw_;
};

} // namespace polhode::test
