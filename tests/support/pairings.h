#pragma once

// Throws one shape at another, and holds the run against the surfaces as they are drawn.

#include "physics/geometry/contact/collide.h"
#include "physics/run/simulation/simulation.h"
#include "tests/support/drawn_surface.h"
#include "tests/support/random_shapes.h"

namespace polhode::test {

inline constexpr std::size_t hollowLatheKinds = 3;
inline constexpr std::size_t concaveKinds = concaveModelKinds + hollowLatheKinds;
inline constexpr std::size_t shapeKinds = concaveKinds + solidKinds;

/// The concave models, then a thin cup, a vase and a mushroom, and then the solids.
inline Shape randomShape(std::size_t kind, Dice& dice) {
    if (kind < concaveModelKinds) {
        return randomConcaveModel(kind, dice);
    }
    if (kind >= concaveKinds) {
        return randomSolid(kind - concaveKinds, dice);
    }
    const Vec3 s = dice.vector(0.02, 0.045);
    const double r = s.x();
    const std::array<Lathe, hollowLatheKinds> lathes{cupOf(r, 1.5 * s.y(), s.z() / 20),
                                                     Lathe{{{0, -0.02},
                                                            {r / 2, -0.03},
                                                            {r, -0.01},
                                                            {r / 2, 0.02},
                                                            {0.9 * r, 0.035},
                                                            {0.8 * r, 0.036},
                                                            {0.4 * r, 0.02},
                                                            {0.85 * r, -0.01},
                                                            {0, -0.015}}},
                                                     Lathe{{{0, -0.03},
                                                            {0.006, -0.03},
                                                            {0.006, 0.015},
                                                            {0.8 * r, 0},
                                                            {r, 0},
                                                            {r / 2, 0.025},
                                                            {0, 0.03}}}};
    return lathes.at(kind - concaveModelKinds);
}

/// The first lies nearly upright on the floor, or is held above it, and the second falls on it.
inline Scene pairing(std::size_t lower, std::size_t upper, Dice& dice) {
    Scene scene;
    const Material material{.friction = dice.between(0, 0.8), .restitution = dice.between(0, 0.5)};
    addScenery(scene, Plane{}, Vec3::Zero(), material);
    Body& first = addBody(scene, randomShape(lower, dice), Vec3::Zero(), material);
    first.pose.orientation =
        dice.below(3) == 0 ? dice.orientation() : turnBy(dice.vector(-0.1, 0.1));
    first.pose.position.z() = 0.001 - boundsOf(first.shape, first.pose).min().z();
    if (dice.below(2) == 0) {
        first.rigidbody.reset();
    }
    const double top = boundsOf(first.shape, first.pose).max().z();
    // Compilers differ in which argument they work out first.
    const Shape falling = randomShape(upper, dice);
    Body& second = addBody(scene, falling, dice.vector(-0.015, 0.015), material);
    second.pose.orientation = dice.orientation();
    second.pose.position.z() += top + 0.005 - boundsOf(second.shape, second.pose).min().z();
    second.rigidbody->angularVelocity = dice.vector(-5, 5);
    return scene;
}

/// The worst (m) of a run of a `pairing`.
struct PairingErrors {
    double overlap = 0; ///< of the drawn surfaces
    double ghost = 0;   ///< from a closed contact to the farther of them
    double overlapTime = 0;
    double ghostTime = 0;
    int touches = 0; ///< closed contacts seen
};

inline PairingErrors errorsOfPairing(const Scene& scene, double duration) {
    constexpr double interval = 0.01;
    constexpr double touchingGap = 1e-5;
    const std::array drawn{DrawnSurface(scene.bodies[1].shape),
                           DrawnSurface(scene.bodies[2].shape)};
    const std::array pieces{collidersOf(scene.bodies[1].shape), collidersOf(scene.bodies[2].shape)};
    std::vector<Bounds> boxes;
    for (const Collider& piece : pieces[1]) {
        boxes.push_back(piece.placement.enclose(piece.bounds));
    }
    BoundsTree tree;
    tree.build(boxes);
    Simulation simulation(scene);
    simulation.omitForces();
    PairingErrors errors;
    for (int i = 1; i * interval <= duration; ++i) {
        const Frame frame = simulation.sample(i * interval);
        const Transform a = Transform::of(frame.bodies[1].pose);
        const Transform b = Transform::of(frame.bodies[2].pose);
        const double overlap = std::max(drawn[0].depthOf(drawn[1], b.within(a)),
                                        drawn[1].depthOf(drawn[0], a.within(b)));
        errors.overlapTime = overlap > errors.overlap ? frame.time : errors.overlapTime;
        errors.overlap = std::max(errors.overlap, overlap);
        for (const Collider& ofA : pieces[0]) {
            const Bounds near =
                widened((a.within(b) * ofA.placement).enclose(ofA.bounds), touchingGap);
            tree.forEachOverlap(near, [&](int ofB) {
                Manifold manifold;
                collide(ofA, a, pieces[1][ofB], b, touchingGap, manifold);
                for (const ContactPoint& point : manifold.points()) {
                    const double ghost =
                        std::max({drawn[0].distanceTo(a.toLocal(point.position)),
                                  drawn[1].distanceTo(b.toLocal(point.position)), -point.gap});
                    errors.ghostTime = ghost > errors.ghost ? frame.time : errors.ghostTime;
                    errors.ghost = std::max(errors.ghost, ghost);
                    ++errors.touches;
                }
            });
        }
    }
    return errors;
}

} // namespace polhode::test
