#pragma once

// Scenes for tests, built in code.

#include "physics/scene/scene.h"
#include "physics/scene/things.h"
#include "tests/support/dice.h"

namespace polhode::test {

inline Body& addScenery(Scene& scene, Shape shape, const Vec3& position = Vec3::Zero(),
                        const Material& material = {}) {
    Body body{nextId(scene), uniqueName(scene, "body"), std::move(shape), {position}};
    body.material = material;
    return scene.bodies.emplace_back(std::move(body));
}

inline Body& addBody(Scene& scene, Shape shape, const Vec3& position,
                     const Material& material = {}) {
    Body& body = addScenery(scene, std::move(shape), position, material);
    body.rigidbody.emplace();
    return body;
}

inline Top& addTop(Scene& scene, double spin, double tilt) {
    Top top{nextId(scene), uniqueName(scene, "top")};
    top.spin = spin;
    top.tilt = tilt;
    return scene.tops.emplace_back(std::move(top));
}

} // namespace polhode::test
