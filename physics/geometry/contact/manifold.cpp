#include "physics/geometry/contact/manifold.h"

#include <algorithm>

namespace polhode {
namespace {

/// cos 25 deg. A rim's deepest point that turns further in one step has jumped, not rolled.
constexpr double sameSpokeCosine = 0.9063;

/// Points whose gaps differ by less than this (m) lie on one face.
constexpr double levelGap = 1e-6;

} // namespace

void Manifold::add(const ContactPoint& point) {
    clearance = std::min(clearance, point.gap);
    points_[count_++] = point;
    if (count_ > capacity) {
        const int evicted = leastUseful();
        points_[evicted] = points_[--count_];
    }
}

int Manifold::leastUseful() const {
    const auto all = points();
    const auto [deepest, highest] = std::ranges::minmax_element(all, {}, &ContactPoint::gap);
    if (highest->gap > std::max(deepest->gap, 0.0) + levelGap) {
        return static_cast<int>(highest - all.begin());
    }
    // Drop the point that is most hemmed in by its two nearest neighbours.
    int crowded = 0;
    double least = infinity;
    for (int i = 0; i < count_; ++i) {
        double nearest = infinity;
        double second = infinity;
        for (int j = 0; j < count_; ++j) {
            const double distance = j == i ? infinity : (all[i].position - all[j].position).norm();
            second = std::min(second, std::max(nearest, distance));
            nearest = std::min(nearest, distance);
        }
        const bool needed = &all[i] == &*deepest && highest->gap > deepest->gap + levelGap;
        if (!needed && nearest * second < least) {
            least = nearest * second;
            crowded = i;
        }
    }
    return crowded;
}

int Manifold::match(const ContactPoint& other) const {
    const bool onRim = other.spoke.squaredNorm() > 0;
    int best = -1;
    double nearest = sameSpokeCosine;
    for (int i = 0; i < count_; ++i) {
        const ContactPoint& point = points_[i];
        if (!onRim && point.feature == other.feature) {
            return i;
        }
        // Another of the rim's points may have become the deepest, so they go by their place.
        if (point.feature / 4 == other.feature / 4 && other.spoke.dot(point.spoke) > nearest) {
            nearest = other.spoke.dot(point.spoke);
            best = i;
        }
    }
    return best;
}

std::optional<ContactPoint> Manifold::follow(const ContactPoint& earlier) const {
    if (const int i = match(earlier); i >= 0) {
        return points_[i];
    }
    if (earlier.spoke.squaredNorm() == 0) {
        return std::nullopt;
    }
    // Trigonometric interpolation through four points: each weighs c (1 + c) / 2.
    ContactPoint blend{Vec3::Zero(), Vec3::Zero(), 0, earlier.feature, earlier.spoke};
    int found = 0;
    double total = 0;
    for (const ContactPoint& point : points()) {
        if (point.feature / 4 == earlier.feature / 4) {
            const double cosine = point.spoke.dot(earlier.spoke);
            const double weight = cosine * (1 + cosine) / 2;
            blend.position += weight * point.position;
            blend.normal += weight * point.normal;
            blend.gap += weight * point.gap;
            total += weight;
            ++found;
        }
    }
    if (found < 4) {
        return std::nullopt;
    }
    blend.position /= total;
    blend.gap /= total;
    blend.normal.normalize();
    return blend;
}

} // namespace polhode
