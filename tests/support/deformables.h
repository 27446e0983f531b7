#pragma once

#include "physics/geometry/bounds_tree.h"
#include "physics/scene/frame/frame.h"
#include "physics/scene/soft_body/soft_mesh.h"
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

/// A metre square that falls on to the floor edge first, and crumples.
inline Scene clothFallingInAHeap(int nodes, bool inextensible) {
    Scene scene;
    addScenery(scene, Plane{});
    addDeformable(scene, Cloth{{1, 1}, {nodes, nodes}, inextensible}, {0, 0, 0.6}, 0.2, 300)
        .pose.orientation = turnBy({0.06, 0.06, 0});
    return scene;
}

/// How many times an edge passes through a triangle that it shares no node with, among all the soft
/// bodies.
inline int crossingsIn(const Frame& frame) {
    int count = 0;
    for (const SoftSample& surface : frame.softBodies) {
        std::vector<Bounds> boxes;
        for (const auto& [a, b, c] : surface.mesh->triangles) {
            boxes.push_back(
                Bounds(surface.node(a)).extend(surface.node(b)).extend(surface.node(c)));
        }
        BoundsTree tree;
        tree.build(boxes);
        for (const SoftSample& body : frame.softBodies) {
            for (const NodePair& edge : body.mesh->edges) {
                const Vec3 from = body.node(edge[0]);
                const Vec3 to = body.node(edge[1]);
                tree.forEachOverlap(Bounds(from).extend(to), [&](int number) {
                    const NodeTriple& corners = surface.mesh->triangles[number];
                    if (&body == &surface &&
                        std::ranges::find_first_of(corners, edge) != corners.end()) {
                        return;
                    }
                    const Vec3 origin = surface.node(corners[0]);
                    Mat3 axes;
                    axes << surface.node(corners[1]) - origin, surface.node(corners[2]) - origin,
                        from - to;
                    const Vec3 shares = axes.inverse() * (from - origin);
                    count +=
                        (shares.array() > 0).all() && shares.x() + shares.y() < 1 && shares.z() < 1;
                });
            }
        }
    }
    return count;
}

} // namespace polhode::test
