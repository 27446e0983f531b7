#include "physics/geometry/contact/collider_list.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"

#include <fmt/format.h>

namespace polhode {

namespace {

constexpr int lipArcsInTurn = 24;

} // namespace

Collider& ColliderList::add(Collider::Geometry geometry) {
    if (colliders.size() == room) {
        throw InputError("", fmt::format("a scene may collide by {} pieces "
                                         "at most; give this body a simpler collider",
                                         mostPiecesInScene));
    }
    return colliders.emplace_back(makeCollider(std::move(geometry), placement));
}

void ColliderList::addLips(const Lip& whole, double halfThickness) {
    const double span = whole.to - whole.from;
    const int count = static_cast<int>(std::ceil(span / (2 * pi) * lipArcsInTurn));
    for (int i = 0; i < count; ++i) {
        Lip arc = whole;
        arc.from = whole.from + span * i / count;
        arc.to = whole.from + span * (i + 1) / count;
        add(arc).halfThickness = halfThickness;
    }
}

Revolved frustumOf(const Vec2& lower, const Vec2& upper) {
    return Revolved({{lower.y(), lower.x()}, {upper.y(), upper.x()}});
}

} // namespace polhode
