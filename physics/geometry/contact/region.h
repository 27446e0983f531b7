#pragma once

#include "physics/geometry/contact/manifold.h"

#include <vector>

namespace polhode {

/// Makes one manifold of several that lie side by side in one plane, as a box's do on the triangles
/// of a floor. Only the outline of the whole is kept, so it does not show how that was cut up. Its
/// storage is reused.
class ContactRegion {
public:
    /// For each point of the result, the part that it came from.
    using Sources = std::array<std::uint32_t, Manifold::capacity>;

    void clear();
    /// Parts are numbered as they are added. `first` and `second` tell their pieces from the
    /// others.
    void add(const Manifold& part, std::uint32_t first, std::uint32_t second);
    /// Keeps the manifold's axis.
    void merge(Manifold& whole, Sources& sources);

private:
    struct Point {
        ContactPoint contact;
        std::uint32_t part;
    };

    bool keepWholeRim();
    void keepOutline();

    std::vector<Point> points_;
    std::vector<Point> kept_;
    std::uint32_t parts_ = 0;
    double clearance_ = infinity;
};

} // namespace polhode
