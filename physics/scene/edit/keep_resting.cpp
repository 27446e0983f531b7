#include "physics/geometry/ray.h"
#include "physics/scene/edit/follow_edit.h"
#include "physics/scene/edit/supports.h"
#include "physics/scene/validate.h"

namespace polhode {

namespace {

/// A face whose normal rises less than this has become a wall, and carries nothing.
constexpr double leastRidingRise = 0.05;

bool isChangedInPlace(const Body& was, const Body& is) {
    return was.physicalShape() != is.physicalShape() ||
           (was.pose.position == is.pose.position && was.pose != is.pose);
}

/// The first place where a line against `normal` through `point` meets a body.
std::optional<Vec3> surfaceOver(const Body& body, const Vec3& point, const Vec3& normal) {
    const Bounds box = boundsOf(body.physicalShape(), body.pose);
    const double clear = box.isEmpty() ? 1 : (box.center() - point).norm() + box.diagonal().norm();
    const Ray ray{point + clear * normal, -normal};
    const auto hit = castRay(ray, body.physicalShape(), body.pose);
    return hit ? std::optional(ray.at(hit->distance)) : std::nullopt;
}

/// The load rides with the face that it lay on, and keeps its gap from it.
void restAgain(Body& load, const Body& loadBefore, const Body& base, const Body& baseBefore,
               const Support& support, const Vec3& up) {
    const Quat turn = base.pose.orientation * baseBefore.pose.orientation.conjugate();
    const auto carried = [&](const Vec3& point) {
        return base.pose.toWorld(baseBefore.pose.toLocal(point));
    };
    Vec3 point = support.point;
    Vec3 normal = support.normal;
    if (base.pose != baseBefore.pose) {
        point = carried(point);
        normal = turn * normal;
        if (normal.dot(up) < leastRidingRise) {
            return;
        }
        load.pose.position = carried(load.pose.position);
        if (base.pose.orientation != baseBefore.pose.orientation &&
            load.pose.orientation == loadBefore.pose.orientation) {
            load.pose.orientation = (turn * load.pose.orientation).normalized();
            load.rigidbody->velocity = turn * load.rigidbody->velocity;
            load.rigidbody->angularVelocity = turn * load.rigidbody->angularVelocity;
        }
    }
    if (base.physicalShape() != baseBefore.physicalShape()) {
        point = surfaceOver(base, point, normal).value_or(point);
    }
    if (const double lift = support.gap - gapAbove(load, point, normal); std::isfinite(lift)) {
        load.pose.position += lift * normal;
    }
}

} // namespace

void keepBodiesResting(const Scene& before, Scene& after) {
    std::vector<Body*> edited;
    std::vector<bool> changed;
    for (const Body& was : before.bodies) {
        Body* is = edited.emplace_back(bisectById(after.bodies, was.id));
        changed.push_back(is != nullptr && isChangedInPlace(was, *is));
    }
    if (std::ranges::find(changed, true) == changed.end()) {
        return;
    }
    validate(after);
    const std::vector<std::optional<Support>> supports = supportsIn(before);
    std::vector<std::vector<std::size_t>> loads(supports.size());
    std::vector<std::size_t> upward; // each body comes after its support
    for (std::size_t i = 0; i < supports.size(); ++i) {
        (supports[i] ? loads[supports[i]->body] : upward).push_back(i);
    }
    for (std::size_t next = 0; next < upward.size(); ++next) {
        const std::size_t base = upward[next];
        for (const std::size_t i : loads[base]) {
            upward.push_back(i);
            Body* load = edited[i];
            if ((changed[i] || changed[base]) && load != nullptr && edited[base] != nullptr &&
                load->rigidbody && load->pose.position == before.bodies[i].pose.position) {
                restAgain(*load, before.bodies[i], *edited[base], before.bodies[base], *supports[i],
                          -before.world.gravity.normalized());
                changed[i] = true;
            }
        }
    }
}

} // namespace polhode
