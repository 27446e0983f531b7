#pragma once

#include "physics/geometry/contact/manifold.h"

#include <vector>

namespace polhode {

/// Spreads two numbers over a feature's upper bits, and leaves the two that count a rim's quarters.
inline Feature scatteredFeature(std::uint32_t first, std::uint32_t second) {
    return (first * 0x9e3779b1U ^ second * 0x85ebca6bU) << 2U;
}

/// Manifold reduction: merges coplanar manifolds that lie side by side, such as a box's on the
/// triangles of a floor. It keeps only their convex outline, so the result does not depend on how
/// the floor is divided. Its storage is reused.
class ContactRegion {
public:
    /// For each point of the result, the part that it came from.
    using Sources = std::array<std::uint32_t, Manifold::capacity>;

    void clear();
    /// Parts are numbered as they are added. `first` and `second` identify the part's two pieces,
    /// and keep its feature ids distinct from those of other parts.
    void add(const Manifold& part, std::uint32_t first, std::uint32_t second);
    /// Keeps the manifold's axis.
    void merge(Manifold& whole, Sources& sources);

    /// The same two steps for parts that lie at one spot, whose normals may differ. `salt` keeps a
    /// part's feature ids distinct from the others'. All their distinct points are kept, as far as
    /// they fit.
    void addWithSalt(const Manifold& part, Feature salt);
    void mergeCluster(Manifold& whole, Sources& sources);

private:
    struct Point {
        ContactPoint contact;
        std::uint32_t part;
    };

    bool keepWholeRim();
    void keepOutline();

    std::vector<Point> points_;
    std::vector<Point> kept_;
    std::vector<ContactPoint> choices_;
    std::uint32_t parts_ = 0;
    double clearance_ = infinity;
};

} // namespace polhode
