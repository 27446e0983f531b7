#include "physics/geometry/reach.h"

namespace polhode {

double reachAlong(const Profile& profile, const Vec3& direction) {
    const Vec2 d(direction.head<2>().norm(), direction.z());
    return farthestOf(profile, [&](const ProfileEdge& edge) {
        if (edge.ballCenter) {
            const Vec2 pole = Vec2(0, *edge.ballCenter) + edge.ballRadius() * d;
            if (pole.y() >= edge.from.y() && pole.y() <= edge.to.y()) {
                return pole.dot(d);
            }
        }
        return std::max(edge.from.dot(d), edge.to.dot(d));
    });
}

Bounds boundsOf(const Profile& profile, const Pose& pose) {
    return boundsByReach(profile, pose);
}

} // namespace polhode
