#include "physics/geometry/profile.h"

#include <algorithm>

namespace polhode {

Vec2 ProfileEdge::normalAt(const Vec2& point) const {
    if (ballCenter) {
        return (point - Vec2(0, *ballCenter)).normalized();
    }
    return Vec2(to.y() - from.y(), from.x() - to.x()).normalized();
}

Profile straightProfile(std::vector<Vec2> points) {
    double area = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        area += (points[i].x() + points[i - 1].x()) * (points[i].y() - points[i - 1].y());
    }
    if (area < 0) {
        std::ranges::reverse(points);
    }
    Profile profile;
    for (std::size_t i = 1; i < points.size(); ++i) {
        if (points[i] != points[i - 1]) {
            profile.push_back({points[i - 1], points[i], {}});
        }
    }
    return profile;
}

Profile ballProfile(double radius) {
    return {{{0, -radius}, {0, radius}, 0.0}};
}

} // namespace polhode
