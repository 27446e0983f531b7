#include "physics/dynamics/exact/arcade.h"

namespace polhode {
namespace {

/// Under this spin (rad/s) the drive fades out, so that a spent top does not chatter.
constexpr double fadingSpin = 0.1;

/// What the driver stands on: of all that it touches, the surface that is most nearly level.
struct Footing {
    Vec3 normal = Vec3::Zero();
    double friction = 0;
};

Footing footingOf(const Mover& top, const Island& island) {
    Footing footing;
    for (const Contact* contact : island.engaged) {
        const bool first = contact->a == &top && contact->pieceA->glides;
        const bool second = contact->b == &top && contact->pieceB->glides;
        if (!first && !second) {
            continue;
        }
        const Vec3 normal = (first ? 1 : -1) * contact->block.normal();
        if (normal.z() > footing.normal.z()) {
            footing = {
                normal,
                mix(contact->pieceA->material, contact->pieceB->material, island.world()).friction};
        }
    }
    return footing;
}

} // namespace

Spatial arcadeLoad(const Mover& top, const Spatial& velocity, const Island& island) {
    const Footing footing = footingOf(top, island);
    if (footing.normal.z() <= 0) {
        return {};
    }
    const auto& [arcade, tipRadius] = *top.model->arcade;
    const double spin = velocity.angular.norm();
    const Vec3 direction = velocity.angular / std::max(spin, fadingSpin);
    const double pressing = std::max(0.0, -island.world().gravity.dot(footing.normal));
    const Vec3 drive = -footing.friction * (arcade.driveLoad * pressing + arcade.driveSpin * spin) *
                       direction.cross(footing.normal);
    const double mass = top.model->mass;
    return {mass * (drive - arcade.drag * velocity.linear),
            -mass * drive.norm() * tipRadius * direction};
}

} // namespace polhode
