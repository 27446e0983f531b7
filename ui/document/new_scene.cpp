#include "ui/document/new_scene.h"

#include "resources/examples/examples.h"

namespace polhode::ui {

Scene newScene(SceneKind kind) {
    if (kind == SceneKind::Battle) {
        Scene battle = openScene("example:attack-against-stamina");
        battle.title.clear();
        battle.notes.clear();
        battle.view = {};
        return battle;
    }
    if (kind == SceneKind::Space) {
        constexpr double newtonsConstant = 6.6743e-11;
        return {.world = {.gravity = Vec3::Zero(),
                          .planar = true,
                          .frictionMix = Mix::Min,
                          .restitutionMix = Mix::Min,
                          .gravitation = newtonsConstant}};
    }
    // The smaller of two values counts, so a body with no friction or no bounce really has none.
    Scene scene{.world = {.planar = kind == SceneKind::Planar,
                          .frictionMix = Mix::Min,
                          .restitutionMix = Mix::Min}};
    scene.bodies.push_back({.id = Id::FirstThing,
                            .name = "floor",
                            .shape = Plane{},
                            .material = sceneryMaterial(scene.world)});
    return scene;
}

Material sceneryMaterial(const World& world) {
    Material material;
    if (world.frictionMix == Mix::Min) {
        material.friction = 1;
    }
    if (world.restitutionMix == Mix::Min) {
        material.restitution = 1;
    }
    return material;
}

} // namespace polhode::ui
