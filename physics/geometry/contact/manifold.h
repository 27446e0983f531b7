#pragma once

#include "physics/core/math.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>

namespace polhode {

/// A feature id, which identifies a contact point from one step to the next. The points of one rim
/// (a circular edge) differ only in the lowest two bits, which count quarter turns from its deepest
/// point.
using Feature = std::uint32_t;

struct ContactPoint {
    Vec3 position;
    Vec3 normal; ///< pushes the first collider away from the second
    double gap;  ///< negative when they overlap
    Feature feature;
    Vec3 spoke = Vec3::Zero(); ///< on a rim, the unit vector from its centre
};

/// Where two colliders touch, or nearly do.
class Manifold {
public:
    static constexpr int capacity = 8;

    /// A lower bound on the gap between the colliders, whether or not there are points.
    double clearance = infinity;

    /// A direction that separated the colliders best, as a first guess for the next search.
    Vec3 axis = Vec3::Zero();

    Manifold() = default;
    Manifold(const Manifold& other) { *this = other; }
    /// Copies only the points in use, which are mostly far fewer than there is room for.
    Manifold& operator=(const Manifold& other) {
        if (this != &other) {
            clearance = other.clearance;
            axis = other.axis;
            count_ = other.count_;
            std::ranges::copy(other.points(), points_.begin());
        }
        return *this;
    }

    /// Keeps the axis.
    void clear() {
        count_ = 0;
        clearance = infinity;
    }

    /// When full, it keeps the deepest and the most widely spread points.
    void add(const ContactPoint& point);

    /// The clearance then counts the dropped points as no closer than touching.
    template <class Test>
    void keepIf(Test wanted) {
        const auto dropped = std::ranges::remove_if(points(), std::not_fn(wanted));
        count_ -= static_cast<int>(dropped.size());
        clearance = std::max(clearance, 0.0);
        for (const ContactPoint& point : points()) {
            clearance = std::min(clearance, point.gap);
        }
    }

    int size() const { return count_; }
    bool empty() const { return count_ == 0; }
    const ContactPoint& operator[](int i) const { return points_[i]; }
    std::span<ContactPoint> points() { return {points_.data(), static_cast<std::size_t>(count_)}; }
    std::span<const ContactPoint> points() const {
        return {points_.data(), static_cast<std::size_t>(count_)};
    }

    /// The index of the point that continues `other`, from a moment before or after; or -1.
    int match(const ContactPoint& other) const;

    /// The present state of an earlier point. If its rim's deepest point has moved round, this
    /// interpolates at the place on the rim where the earlier point was.
    std::optional<ContactPoint> follow(const ContactPoint& earlier) const;

private:
    int leastUseful() const;

    int count_ = 0;
    std::array<ContactPoint, capacity + 1> points_;
};

} // namespace polhode
