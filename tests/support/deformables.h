#pragma once

#include "physics/scene/things.h"
#include "tests/support/scenes.h"

namespace polhode::test {

inline SoftBody& addDeformable(Scene& scene, const SoftForm& form, const Vec3& position,
                               double mass, double stiffness) {
    return scene.softBodies.emplace_back(SoftBody{.id = nextId(scene),
                                                  .name = uniqueName(scene, "soft"),
                                                  .form = form,
                                                  .pose = {position},
                                                  .mass = mass,
                                                  .stiffness = stiffness});
}

/// A metre square, lying level.
inline SoftBody& addSheet(Scene& scene, int nodes, double height) {
    SoftBody& sheet = addDeformable(scene, Cloth{{1, 1}, {nodes, nodes}}, {0, 0, height}, 0.2, 300);
    sheet.pose.orientation = turnAbout(Vec3::UnitX(), pi / 2);
    return sheet;
}

/// A metre square, in a fresh breeze.
inline Scene flagInWind(int nodes, bool inextensible) {
    Scene scene;
    scene.world.airDensity = 1.2;
    scene.world.wind = {6, 0, 0};
    addDeformable(scene, Cloth{{1, 1}, {nodes, nodes}, inextensible}, Vec3::Zero(), 0.2, 300)
        .pinned = PinPattern::Left;
    return scene;
}

} // namespace polhode::test
