#include "ui/inspector/starter_values.h"

#include "physics/core/overloaded.h"
#include "physics/geometry/bowl_surface.h"
#include "physics/scene/as_placed.h"
#include "physics/scene/stadiums.h"
#include "ui/document/scale.h"

#include <algorithm>
#include <cmath>

namespace polhode::ui {
namespace {

/// A new spring makes its body swing about once a second (rad/s).
constexpr double starterFrequency = 2 * pi;
/// A new motor turns a hinge once a second (rad/s).
constexpr double starterHingeSpeed = 2 * pi;

/// The side of a cube of the body's volume; for a joint, of its first body's.
double typicalSize(const Scene& scene, Id id) {
    constexpr double handSized = 0.1;
    const Joint* joint = findById(scene.joints, id);
    const Body* body = findById(scene.bodies, joint != nullptr ? joint->a : id);
    const double volume = body == nullptr ? 0 : unitMassProperties(body->shape).mass;
    return volume > 0 ? tidied(std::cbrt(volume)) : handSized;
}

/// `before` is what it was, which a compound keeps as its first part.
void giveSizes(Shape& shape, double size, const Shape& before) {
    const double h = size / 2;
    std::visit(
        Overloaded{
            [&](Sphere& s) { s = {h}; },
            [&](Ellipsoid& s) { s = {Vec3(1.5 * h, h, 0.75 * h)}; },
            [&](Box& s) { s = {Vec3::Constant(size)}; },
            [&](Cylinder& s) { s = {h, size}; },
            [&](Capsule& s) { s = {h, size}; },
            [&](Cone& s) { s = {h, size}; },
            [&](Segment& s) { s = {Vec3(-2 * size, 0, 0), Vec3(2 * size, 0, 0)}; },
            [&](Prism& s) { s = {{{-size, -h}, {size, -h}, {-size, h}}, size}; },
            [&](Lathe& s) { s = {{{0, -size}, {size, 0}, {h / 2, h / 2}, {0, size}}}; },
            [&](Hull& s) {
                s = {{{h, h, -h}, {-h, h, -h}, {-h, -h, -h}, {h, -h, -h}, {0, 0, size}}};
            },
            [&](Mesh& s) { s = {"example:crate.obj", size}; },
            [&](Compound& s) { s = {{{isMassless(before) ? Shape(Sphere{h}) : before, {}}}}; },
            [&](Bowl& s) { s = {.radius = 2 * size, .depth = h}; },
            [](auto&) {},
        },
        shape);
}

/// Keeps the joint's ends where they are, and drops what the new type has no key for.
void adaptJoint(Scene& scene, Joint& joint, const Joint& before) {
    const AsPlaced placed(scene);
    const double size = typicalSize(scene, joint.id);
    joint = {.id = before.id,
             .name = before.name,
             .type = joint.type,
             .a = before.a,
             .b = before.b,
             .anchorA = before.anchorA,
             .anchorB = placed.anchorB(before),
             .collide = before.collide};
    if (joint.type == JointType::Rod && joint.b != Id::World && before.letsBodiesCollide()) {
        joint.collide = true; // or a ball tied to the ramp that it lies on would fall through
    }
    const Vec3 endA = placed.poseOf(joint.a).toWorld(joint.anchorA);
    const Vec3 endB = placed.poseOf(joint.b).toWorld(*joint.anchorB);
    if (!hasLength(joint)) { // it pivots where it hung from
        joint.anchorA = hasLength(before) ? placed.poseOf(joint.a).toLocal(endB) : joint.anchorA;
        joint.anchorB.reset();
        joint.axis = placed.poseOf(joint.a).orientation.conjugate() *
                     Vec3::Unit(joint.type == JointType::Slider ? 0 : 1);
    } else if (!hasLength(before)) { // and hangs from where it pivoted
        joint.anchorA.setZero();
    }
    if (joint.type == JointType::Pulley) {
        const double height = std::max(endA.z(), endB.z()) + 2 * size;
        joint.overA = {endA.x(), endA.y(), height};
        joint.overB = {endB.x(), endB.y(), height};
    } else if (joint.type == JointType::Spring) {
        const Body* body = findById(scene.bodies, joint.a);
        const double mass = body != nullptr ? massProperties(*body).mass : 0;
        joint.stiffness = tidied((mass > 0 ? mass : 1) * square(starterFrequency));
    }
}

void addToShape(Shape& shape, const Property& row, double size) {
    if (auto* compound = std::get_if<Compound>(&shape)) {
        const Vec3 last = compound->parts.back().pose.position;
        compound->parts.push_back({Sphere{size / 2}, {last + size * Vec3::UnitZ()}});
        return;
    }
    auto& bowl = std::get<Bowl>(shape);
    if (row.kind == Kind::List) {
        addExit(bowl);
        return;
    }
    bowl.points = {{0, 0}, {bowl.radius / 2, bowl.depth / 4}, {bowl.radius, bowl.depth}};
    bowl.profile = BowlProfile::Drawn;
    bowl.radius = 0;
}

void addToJoint(Joint& joint, const Property& row, double size) {
    const bool turns = joint.type == JointType::Hinge;
    if (row.hasChildren()) {
        joint.motor = Motor{.speed = turns ? starterHingeSpeed : size};
    } else {
        const double span = turns ? pi / 2 : 2 * size;
        joint.limits = Vec2(joint.start - span, joint.start + span);
    }
}

} // namespace

void changeType(Scene& scene, const Slot& type, const std::string& word) {
    if (type.get(scene) == Value(word)) {
        return;
    }
    const Id id = type.thing.table->id(type.thing.object);
    if (Joint* joint = findById(scene.joints, id)) {
        const Joint before = *joint;
        type.set(scene, word);
        adaptJoint(scene, *joint, before);
        return;
    }
    if (findById(scene.softBodies, id) != nullptr) { // its row carries its size and stiffness over
        type.set(scene, word);
        return;
    }
    const double size = typicalSize(scene, id);
    auto& shape = *static_cast<Shape*>(type.owner.object);
    const Shape before = shape;
    type.set(scene, word);
    giveSizes(shape, size, before);
}

void addStarter(Scene& scene, Id thing, Node owner, const Property& row) {
    const double size = typicalSize(scene, thing);
    Body* body = findById(scene.bodies, thing);
    if (Joint* joint = findById(scene.joints, thing)) {
        addToJoint(*joint, row, size);
    } else if (body != nullptr && owner.object != body) {
        addToShape(*static_cast<Shape*>(owner.object), row, size);
    } else if (body != nullptr && row.key == "collider") {
        body->collides = true;
        body->collider = Sphere{size / 2};
    } else {
        row.resize(owner.object, 1);
    }
}

void removePart(Node owner, const Property& row, std::size_t index) {
    if (row.kind == Kind::List) {
        row.erase(owner.object, index);
        return;
    }
    if (row.hasChildren()) {
        row.resize(owner.object, 0);
        return;
    }
    if (row.key == "profile") { // a bowl keeps the size that its drawn profile gave it
        auto& bowl = std::get<Bowl>(*static_cast<Shape*>(owner.object));
        const BowlSurface surface(bowl);
        bowl.radius = surface.radius();
        bowl.depth = surface.rimHeight();
    }
    row.set(owner.object, {});
}

void forgetPlacement(Joint& joint) {
    joint.length.reset();
    joint.anchorB.reset();
}

} // namespace polhode::ui
