#include "ui/things/joints/joint_drafter.h"

#include "physics/scene/rigid_thing.h"
#include "ui/drawing/wires.h"

namespace polhode::ui {

namespace {

/// A mark is sized as for a body this many pixels wide at least, so that it never vanishes.
constexpr double leastGaugePixels = 14;

/// Rods, ropes and springs are sized as for a body of at least this share of their length.
constexpr double leastGaugePerLength = 0.06;

/// Turns z to a direction. Within the x-z plane it turns about y alone, which suits a diagram.
Quat facing(const Vec3& direction) {
    const double level = std::hypot(direction.x(), direction.z());
    return turnAbout(Vec3::UnitY(), std::atan2(direction.x(), direction.z())) *
           turnAbout(Vec3::UnitX(), std::atan2(-direction.y(), level));
}

Vec3 upIn(const World& world) {
    return world.gravity.isZero() ? Vec3::UnitZ() : Vec3(-world.gravity.normalized());
}

double gaugeFor(double girth, const JointSample& now, const Camera& camera) {
    return std::max({std::isfinite(girth) ? girth : 0, leastGaugePerLength * now.restLength,
                     leastGaugePixels * camera.pixelSizeAt(now.anchorA)});
}

} // namespace

MarkPiece barPiece(const Vec3& from, const Vec3& to, double radius, Ink ink, bool inFront) {
    return {Cylinder{radius, std::max((to - from).norm(), radius / 100)},
            {(from + to) / 2, facing(to - from)},
            ink,
            inFront};
}

HeldThing::HeldThing(const Frame& frame, Id thing) : id(thing) {
    if (const auto rigid = findRigidThing(*frame.scene, id)) {
        pose = findById(frame.bodies, id)->pose;
        placed = rigid->start.pose;
        bounds = rigid->drawn.bounds();
    }
}

double HeldThing::girth() const {
    const Vec3 sizes = bounds.sizes();
    return bounds.isEmpty() ? infinity : sizes.sum() - sizes.maxCoeff() - sizes.minCoeff();
}

double HeldThing::reach(const Vec3& point, const Vec3& direction) const {
    const Vec3 local = pose.orientation.conjugate() * direction;
    return bounds.isEmpty() ? 0
                            : (bounds.center() - pose.toLocal(point)).dot(local) +
                                  bounds.sizes().dot(local.cwiseAbs()) / 2;
}

JointDrafter::JointDrafter(const Frame& shown, const Camera& eye, const GearTrains& gears,
                           const Joint& drawn, const JointSample& sample)
    : frame(shown), camera(eye), trains(gears), joint(drawn), now(sample), a(frame, joint.a),
      b(frame, joint.b), up(upIn(frame.scene->world)),
      gauge(gaugeFor(std::min(a.girth(), b.girth()), now, camera)), mark{joint.id} {}

bool JointDrafter::isWithin(const HeldThing& thing) const {
    const Vec3 inset = Vec3::Constant(0.1 * gauge);
    return !thing.bounds.isEmpty() && Bounds(thing.bounds.min() + inset, thing.bounds.max() - inset)
                                          .contains(thing.pose.toLocal(now.anchorA));
}

void JointDrafter::addRope(std::vector<Vec3> line) {
    mark.wires.push_back({std::move(line), 0.045 * gauge, Ink::Rope});
}

void JointDrafter::addMount(const Vec3& point, const Vec3& outward, double height) {
    const double thickness = 0.1 * gauge;
    const Quat turn = facing(-outward);
    const double foot = std::min(0.6 * height, 0.1 * gauge + 0.3 * height);
    mark.pieces.push_back({Cone{foot, height}, {point + height * outward, turn}, Ink::Steel});
    mark.pieces.push_back({Box{{3 * foot, 3 * foot, thickness}},
                           {point + (height + thickness / 2) * outward, turn},
                           Ink::Mount});
}

void JointDrafter::addEye(const Vec3& point) {
    mark.pieces.push_back({Sphere{0.085 * gauge}, {point}, Ink::Brass, true});
}

void JointDrafter::addEnds(const Vec3& outward) {
    addEye(now.anchorA);
    addEye(now.anchorB);
    if (isGrounded()) {
        addMount(now.anchorB, outward, 0.3 * gauge);
    }
}

void JointDrafter::addArms() {
    for (const HeldThing* thing : {&a, &b}) {
        const Bounds& bounds = thing->bounds;
        if (!bounds.isEmpty() &&
            bounds.exteriorDistance(thing->pose.toLocal(now.anchorA)) > 0.1 * gauge) {
            mark.pieces.push_back(barPiece(now.anchorA, thing->pose.toWorld(bounds.center()),
                                           0.05 * gauge, Ink::Steel));
        }
    }
}

void JointDrafter::addArmsAndStand(const Vec3& upright) {
    addArms();
    if (isGrounded()) {
        const double drop = (now.anchorB - a.placed.position).dot(upright);
        addMount(now.anchorB, drop > gauge / 2 ? upright : Vec3(-upright),
                 (isWithin(a) ? 1.4 : 0.7) * gauge);
    }
}

void JointDrafter::addHintIfBuried(Ink ink) {
    if (!frame.scene->world.planar && (isWithin(a) || isWithin(b))) {
        const Vec3 spoke = 0.16 * gauge * camera.right();
        mark.wires.push_back({.points = arcLine(now.anchorA, spoke, camera.back(), 2 * pi),
                              .thickness = 0.05 * gauge,
                              .ink = ink,
                              .onTop = true});
    }
}

Vec3 JointDrafter::endOfAxis(double side, double beyond) const {
    const double inside = a.reach(now.anchorA, side * now.axis);
    return now.anchorA + side * (std::max(inside, 0.1 * gauge) + beyond) * now.axis;
}

} // namespace polhode::ui
