#pragma once

#include "physics/core/id.h"
#include "physics/scene/motion.h"
#include "physics/scene/surface.h"
#include "physics/shapes/shapes.h"

#include <optional>
#include <string>

namespace polhode {

struct Rigidbody {
    Motion motion = Motion::Dynamic;
    std::optional<double> mass; ///< from `density` when absent
    double density = 1000;
    std::optional<Vec3> centerOfMass;
    std::optional<Mat3> inertia;
    Vec3 velocity = Vec3::Zero();
    Vec3 angularVelocity = Vec3::Zero();
    double linearDamping = 0;
    double angularDamping = 0;
    std::optional<double> dragCoefficient; ///< by shape when absent
    double spinDrag = 0.02;
    double liftCoefficient = 0;
    double charge = 0;
    bool operator==(const Rigidbody&) const = default;
};

struct Body {
    Id id = Id::World;
    std::string name;
    Shape shape;
    Pose pose;
    bool collides = true;
    std::optional<Shape> collider; ///< stands in for `shape` in contact and for mass
    Material material;
    Appearance appearance;
    std::optional<Rigidbody> rigidbody; ///< scenery when absent
    bool operator==(const Body&) const = default;

    const Shape& physicalShape() const { return collider ? *collider : shape; }
    bool isDynamic() const { return rigidbody && rigidbody->motion == Motion::Dynamic; }
};

/// In the body's frame, with whatever its rigidbody overrides. All zero for scenery.
MassProperties massProperties(const Body& body);

/// The rigidbody's own, or the usual one for its shape.
double dragCoefficient(const Body& body);

const Table& bodyTable();

} // namespace polhode
