#include "physics/scene/rigid_thing.h"

#include "physics/geometry/ray_primitives.h"
#include "physics/scene/thing_description.h"

namespace polhode {

namespace {

/// Gives `ask` the shape or the profile.
template <class Ask>
auto askForm(const std::variant<const Shape*, Profile>& form, Ask ask) {
    return std::visit(Overloaded{[&](const Shape* shape) { return ask(*shape); },
                                 [&](const Profile& profile) { return ask(profile); }},
                      form);
}

} // namespace

double RigidForm::reach(const Vec3& direction) const {
    return std::max(askForm(form_, [&](const auto& solid) { return reachAlong(solid, direction); }),
                    reachAlong(others_, direction));
}

Bounds RigidForm::bounds(const Pose& pose) const {
    return askForm(form_, [&](const auto& solid) { return boundsOf(solid, pose); })
        .merged(boundsOf(others_, pose));
}

std::optional<RayHit> RigidForm::cast(const Ray& ray, const Pose& pose) const {
    std::optional<RayHit> hit =
        askForm(form_, [&](const auto& solid) { return castRay(ray, solid, pose); });
    keepNearer(hit, castRay(ray, others_, pose));
    return hit;
}

TriangleMesh RigidForm::mesh(int segments) const {
    TriangleMesh surface =
        askForm(form_, [&](const auto& solid) { return tessellate(solid, segments); });
    surface.append(tessellate(others_, segments));
    return surface;
}

std::vector<RigidThing> rigidThingsOf(const Scene& scene) {
    std::vector<RigidThing> things;
    things.reserve(scene.bodies.size());
    forEachRigid(scene, [&]<class Thing>(const Thing& thing) {
        things.push_back(thingDescription<Thing>().asRigid(thing));
    });
    return things;
}

std::optional<RigidThing> findRigidThing(const Scene& scene, Id id) {
    std::optional<RigidThing> found;
    visitThing(scene, id, [&]<class Thing>(const Thing& thing) {
        if constexpr (RigidKind<Thing>) {
            found = thingDescription<Thing>().asRigid(thing);
        }
    });
    return found;
}

MassProperties massPropertiesOf(const Scene& scene, Id id) {
    MassProperties mass;
    visitThing(scene, id, [&]<class Thing>(const Thing& thing) {
        if constexpr (RigidKind<Thing>) {
            mass = massProperties(thing);
        }
    });
    return mass;
}

} // namespace polhode
