#include "physics/run/moving_axes.h"

#include "physics/scene/edit/supports.h"
#include "physics/scene/formula/formulas.h"
#include "physics/scene/joint/as_placed.h"

namespace polhode {

namespace {

/// Pairs of bodies are compared, so a larger scene is taken to move every way.
constexpr std::size_t mostComparedBodies = 64;
/// Below this, a number in SI units is rounding.
constexpr double symmetryTolerance = 1e-9;

bool isNil(double value) {
    return std::abs(value) <= symmetryTolerance;
}

bool isAlong(const Vec3& vector, int axis) {
    return vector.cross(Vec3::Unit(axis)).isZero(symmetryTolerance);
}

template <class... Types>
bool isOneOf(const Shape& shape) {
    return (std::holds_alternative<Types>(shape) || ...);
}

/// Whether a body and its motion are their own mirror image along the axis.
bool isMirrored(const Body& body, int axis) {
    if (const auto& own = body.rigidbody;
        own && (!isNil(own->velocity[axis]) || !isAlong(own->angularVelocity, axis) ||
                own->centerOfMass || own->inertia)) {
        return false;
    }
    const Shape& shape = body.physicalShape();
    const Vec3 across = (body.pose.orientation.conjugate() * Vec3::Unit(axis)).cwiseAbs();
    if (const auto* segment = std::get_if<Segment>(&shape)) {
        return isNil(segment->from.z() - segment->to.z()) && isNil(across.z());
    }
    return isOneOf<Sphere>(shape) || (isOneOf<Prism, Ribbon>(shape) && isNil(across.y() - 1)) ||
           (isOneOf<Box, Ellipsoid, Cylinder, Capsule>(shape) && isNil(across.maxCoeff() - 1)) ||
           (isOneOf<Plane, Cylinder, Capsule, Cone, Lathe, Bowl>(shape) && isNil(across.z()));
}

/// Whether two mirrored bodies could meet off centre, and so push each other along the axis.
bool canDeflect(const Body& a, const Body& b, int axis) {
    const Bounds ofA = boundsOf(a.physicalShape(), a.pose);
    const Bounds ofB = boundsOf(b.physicalShape(), b.pose);
    if (!a.rigidbody || ofA.isEmpty() || ofB.isEmpty()) {
        return false;
    }
    const double offset = std::abs(ofA.center()[axis] - ofB.center()[axis]);
    const double halfA = ofA.sizes()[axis] / 2;
    const double halfB = ofB.sizes()[axis] / 2;
    const bool wellWithin = !b.rigidbody &&
                            isOneOf<Box, Prism, Ribbon, Segment>(b.physicalShape()) &&
                            offset + halfA <= halfB;
    return !isNil(offset) && offset < halfA + halfB && !wellWithin;
}

bool canPullAlong(const Scene& scene, const Joint& joint, int axis) {
    if (const auto* track = std::get_if<Track>(&joint.type)) {
        return joint.b != Id::World || std::ranges::any_of(track->path, [&](const Vec3& point) {
                   return !isNil((point - track->path.front())[axis]);
               });
    }
    const AsPlaced placed(scene);
    const Pose a = placed.poseOf(joint.a);
    const Pose b = placed.poseOf(joint.b);
    const Vec3 endA = a.toWorld(joint.anchorA);
    const Vec3 endB = b.toWorld(placed.anchorB(joint));
    if (!isNil((endA - a.position)[axis]) ||
        (joint.b != Id::World && !isNil((endB - b.position)[axis]))) {
        return true;
    }
    if (const auto* pulley = std::get_if<Pulley>(&joint.type)) {
        return !isNil((pulley->overA - endA)[axis]) || !isNil((pulley->overB - endB)[axis]);
    }
    if (const auto* hinge = std::get_if<Hinge>(&joint.type)) {
        return !isAlong(a.orientation * hinge->axis, axis);
    }
    if (const auto* slider = std::get_if<Slider>(&joint.type)) {
        return !isNil((a.orientation * slider->axis)[axis]);
    }
    return !isNil((endA - endB)[axis]);
}

bool fieldsActAlong(const Scene& scene, int axis) {
    const World& world = scene.world;
    const auto isCharged = [](const Body& body) {
        return body.rigidbody && body.rigidbody->charge != 0;
    };
    std::optional<double> plane;
    for (const Body& body : scene.bodies) {
        const double place = body.pose.position[axis];
        if (isCharged(body) &&
            (!isNil(world.electricField[axis]) || !isAlong(world.magneticField, axis))) {
            return true;
        }
        if ((isCharged(body) || (body.rigidbody && world.gravitation > 0)) &&
            !isNil(std::exchange(plane, place).value_or(place) - place)) {
            return true;
        }
    }
    return false;
}

bool isSymmetric(const Scene& scene, int axis) {
    const auto breaks = [&](const Body& body) {
        return !isMirrored(body, axis) || std::ranges::any_of(scene.bodies, [&](const Body& other) {
            return canDeflect(body, other, axis);
        });
    };
    const auto pushes = [&](const Force& force) {
        return force.frame == ForceFrame::Body || force.point || !isNil(force.force[axis]) ||
               !isAlong(force.torque, axis);
    };
    const auto drives = [&](const Formula& formula) {
        const bool turns = formula.keys == "torque" || formula.keys.ends_with("angular_velocity");
        const bool moves = formula.keys == "force" || formula.keys == "wind" ||
                           formula.keys == "rigidbody.velocity";
        return formula.live && (turns || moves) && std::cmp_equal(formula.part, axis) != turns;
    };
    return !fieldsActAlong(scene, axis) && std::ranges::none_of(scene.formulas, drives) &&
           isNil(scene.world.gravity[axis]) && isNil(scene.world.wind[axis]) &&
           std::ranges::none_of(scene.bodies, breaks) &&
           std::ranges::none_of(scene.forces, pushes) &&
           std::ranges::none_of(
               scene.joints, [&](const Joint& joint) { return canPullAlong(scene, joint, axis); });
}

/// Balls, and boxes too squat to topple, that lie on level ground with nothing to climb.
bool staysOnTheGround(const Scene& scene) {
    const auto supports = supportsIn(scene);
    for (std::size_t i = 0; i < supports.size(); ++i) {
        const Body& body = scene.bodies[i];
        const Shape& shape = body.physicalShape();
        const Vec3 size = boundsOf(shape, body.pose).sizes();
        const bool level = isAlong(body.pose.orientation * Vec3::UnitZ(), 2);
        if (!body.rigidbody) {
            if (!level || !isOneOf<Plane, Box>(shape)) {
                return false;
            }
        } else if (!supports[i] || !isNil(supports[i]->gap) ||
                   !isNil(body.rigidbody->velocity.z()) ||
                   !isOneOf<Plane>(scene.bodies[supports[i]->body].physicalShape()) ||
                   !(isOneOf<Sphere>(shape) ||
                     (level && isOneOf<Box>(shape) && isNil(size.z() - size.minCoeff())))) {
            return false;
        }
    }
    return scene.joints.empty() && scene.fluids.empty() &&
           std::ranges::all_of(scene.formulas, &Formula::onlyWatches) &&
           !fieldsActAlong(scene, 2) && std::ranges::all_of(scene.forces, [](const Force& force) {
               return isNil(force.force.z());
           });
}

} // namespace

std::array<bool, 3> movingAxes(const Scene& scene) {
    std::array moving{true, !scene.world.planar, true};
    if (scene.bodies.size() > mostComparedBodies || !scene.tops.empty() ||
        !scene.softBodies.empty()) {
        return moving;
    }
    for (int axis = 0; axis < 3; ++axis) {
        moving[axis] = moving[axis] && !isSymmetric(scene, axis);
    }
    moving[2] = moving[2] && !staysOnTheGround(scene);
    return moving;
}

} // namespace polhode
