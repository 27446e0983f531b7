#pragma once

// Scenes for tests, built in code.

#include "physics/scene/scene.h"

#include <random>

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

/// Seeded, and the same with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_()) / std::mt19937::max();
    }

    Vec3 vector(double low, double high) {
        const double x = between(low, high);
        const double y = between(low, high);
        return {x, y, between(low, high)};
    }

    Quat orientation() { return turnBy(vector(-3, 3)); }

    std::size_t below(std::size_t count) { return engine_() % count; }

private:
    std::mt19937 engine_;
};

} // namespace polhode::test
