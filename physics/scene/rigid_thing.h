#pragma once

#include "physics/scene/scene.h"

namespace polhode {

/// The solid of a rigid thing, in its own frame: a shape, or an outline that is turned about z
/// together with any number of placed shapes.
class RigidForm {
public:
    /// The shape must outlive this.
    explicit RigidForm(const Shape* shape) : form_(shape) {}
    RigidForm(Profile profile, Compound others)
        : form_(std::move(profile)), others_(std::move(others)) {}

    /// Whether it is a shape of this type.
    template <class S>
    bool is() const {
        const auto* const* shape = std::get_if<const Shape*>(&form_);
        return shape != nullptr && std::holds_alternative<S>(**shape);
    }

    double reach(const Vec3& direction) const;
    /// Empty for a plane.
    Bounds bounds(const Pose& pose = {}) const;
    std::optional<RayHit> cast(const Ray& ray, const Pose& pose) const;
    TriangleMesh mesh(int segments) const;

private:
    std::variant<const Shape*, Profile> form_;
    Shape others_ = Compound();
};

/// What bodies and tops have in common. It points into its scene.
struct RigidThing {
    Id id;
    const std::string* name;
    const Appearance* appearance;
    MotionState start;
    bool hasMotion; ///< false for scenery
    bool collides;
    RigidForm drawn;
    RigidForm colliding;
};

/// The scene's bodies in order, then its tops. `Frame::bodies` and `Model::bodies` follow this.
std::vector<RigidThing> rigidThingsOf(const Scene& scene);
std::optional<RigidThing> findRigidThing(const Scene& scene, Id id);

/// All zero for scenery, and for an id that is no rigid thing's.
MassProperties massPropertiesOf(const Scene& scene, Id id);

/// A kind of thing that moves as one rigid body.
template <class Thing>
concept RigidKind = requires(const Thing& thing) { massProperties(thing); };

/// Calls `visit` on each rigid thing as its own type, in the same order.
template <class Visitor>
void forEachRigid(const Scene& scene, Visitor visit) {
    forEachThing(scene, [&]<class Thing>(const Thing& thing) {
        if constexpr (RigidKind<Thing>) {
            visit(thing);
        }
    });
}

} // namespace polhode
