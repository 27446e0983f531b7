#include "physics/geometry/profile.h"

#include "physics/core/overloaded.h"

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

Profile profileOf(const Shape& shape) {
    return std::visit(
        Overloaded{
            [](const Sphere& s) { return Profile{{{0, -s.radius}, {0, s.radius}, 0.0}}; },
            [](const Cylinder& s) {
                const double h = s.height / 2;
                return straightProfile({{0, -h}, {s.radius, -h}, {s.radius, h}, {0, h}});
            },
            [](const Capsule& s) {
                const double h = s.height / 2;
                Profile profile{{{0, -h - s.radius}, {s.radius, -h}, -h},
                                {{s.radius, -h}, {s.radius, h}, {}},
                                {{s.radius, h}, {0, h + s.radius}, h}};
                std::erase_if(profile, [](const ProfileEdge& e) { return e.from == e.to; });
                return profile;
            },
            [](const Cone& s) { return straightProfile({{0, 0}, {s.radius, 0}, {0, s.height}}); },
            [](const Lathe& s) { return straightProfile(s.profile); },
            [](const auto&) { return Profile{}; },
        },
        shape);
}

} // namespace polhode
