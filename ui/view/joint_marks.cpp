#include "ui/view/joint_marks.h"

#include "physics/geometry/shape_bounds.h"
#include "physics/run/ray_cast.h"
#include "physics/scene/top_outline.h"
#include "ui/view/wires.h"

#include <algorithm>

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

Piece barPiece(const Vec3& from, const Vec3& to, double radius, Ink ink, bool inFront = false) {
    return {Cylinder{radius, std::max((to - from).norm(), radius / 100)},
            {(from + to) / 2, facing(to - from)},
            ink,
            inFront};
}

Vec3 nearestAxis(const Vec3& direction) {
    Eigen::Index axis = 0;
    direction.cwiseAbs().maxCoeff(&axis);
    return std::copysign(1.0, direction[axis]) * Vec3::Unit(axis);
}

/// One of the two things that a joint holds.
struct HeldThing {
    HeldThing(const Frame& frame, Id thing) : id(thing) {
        if (const BodySample* sample = findById(frame.bodies, id)) {
            pose = sample->pose;
        }
        if (const Body* body = findById(frame.scene->bodies, id)) {
            bounds = boundsOf(body->shape);
            placed = body->pose;
        } else if (const Top* top = findById(frame.scene->tops, id)) {
            bounds = boundsOf(outlineOf(*top).whole());
            placed = launchPose(*top);
        }
    }

    /// Its middle dimension: a bar's thickness, or a disc's width.
    double girth() const {
        const Vec3 sizes = bounds.sizes();
        return bounds.isEmpty() ? infinity : sizes.sum() - sizes.maxCoeff() - sizes.minCoeff();
    }

    /// How far it reaches from a point, along a direction.
    double reach(const Vec3& point, const Vec3& direction) const {
        const Vec3 local = pose.orientation.conjugate() * direction;
        return bounds.isEmpty() ? 0
                                : (bounds.center() - pose.toLocal(point)).dot(local) +
                                      bounds.sizes().dot(local.cwiseAbs()) / 2;
    }

    Id id;
    Pose pose;
    Pose placed;
    Bounds bounds; ///< in its own frame; empty for the world and for planes
};

/// All sizes are in gauges: the girth of the slimmer body.
class JointDrafter {
public:
    JointDrafter(const Frame& frame, const Camera& camera, const Joint& joint,
                 const JointSample& now)
        : frame_(frame), camera_(camera), joint_(joint), now_(now), a_(frame, joint.a),
          b_(frame, joint.b), mark_{joint.id} {
        const Vec3& gravity = frame.scene->world.gravity;
        up_ = gravity.isZero() ? Vec3::UnitZ() : Vec3(-gravity.normalized());
        const double girth = std::min(a_.girth(), b_.girth());
        gauge_ = std::max({std::isfinite(girth) ? girth : 0, leastGaugePerLength * now.restLength,
                           leastGaugePixels * camera.pixelSizeAt(now.anchorA)});
    }

    Mark draft() && {
        switch (joint_.type) {
        case JointType::Rod:
            mark_.pieces.push_back(barPiece(now_.anchorA, now_.anchorB, 0.05 * gauge_, Ink::Steel));
            addEnds(up_);
            break;
        case JointType::Rope:
            addRope(ropeLine(now_.anchorA, now_.anchorB, now_.restLength, -up_));
            addEnds(up_);
            break;
        case JointType::Pulley:
            addPulley();
            break;
        case JointType::Spring:
            addSpring();
            break;
        case JointType::Ball:
            mark_.pieces.push_back({Sphere{0.11 * gauge_}, {now_.anchorA}, Ink::Brass, true});
            addArmsAndStand(up_);
            addHintIfBuried(Ink::Brass);
            break;
        case JointType::Weld:
            mark_.pieces.push_back({Box{Vec3::Constant(0.34 * gauge_)},
                                    {now_.anchorA, a_.pose.orientation},
                                    Ink::Mount,
                                    true});
            addArmsAndStand(up_);
            addHintIfBuried(Ink::Mount);
            break;
        case JointType::Hinge:
            addHinge();
            break;
        case JointType::Slider:
            addSlider();
            break;
        }
        return std::move(mark_);
    }

private:
    bool isGrounded() const { return joint_.b == Id::World; }

    /// Whether the joint lies inside the box round a thing, and not merely on its surface.
    bool isWithin(const HeldThing& thing) const {
        const Vec3 inset = Vec3::Constant(0.1 * gauge_);
        return !thing.bounds.isEmpty() &&
               Bounds(thing.bounds.min() + inset, thing.bounds.max() - inset)
                   .contains(thing.pose.toLocal(now_.anchorA));
    }

    void addRope(std::vector<Vec3> line) {
        mark_.wires.push_back({std::move(line), 0.045 * gauge_, Ink::Rope});
    }

    /// A foot on a plate, which stands for the fixed world. `outward` is from `point` to the plate.
    void addMount(const Vec3& point, const Vec3& outward, double height) {
        const double thickness = 0.1 * gauge_;
        const Quat turn = facing(-outward);
        const double foot = std::min(0.6 * height, 0.1 * gauge_ + 0.3 * height);
        mark_.pieces.push_back({Cone{foot, height}, {point + height * outward, turn}, Ink::Steel});
        mark_.pieces.push_back({Box{{3 * foot, 3 * foot, thickness}},
                                {point + (height + thickness / 2) * outward, turn},
                                Ink::Mount});
    }

    void addEye(const Vec3& point) {
        mark_.pieces.push_back({Sphere{0.085 * gauge_}, {point}, Ink::Brass, true});
    }

    void addEnds(const Vec3& outward) {
        addEye(now_.anchorA);
        addEye(now_.anchorB);
        if (isGrounded()) {
            addMount(now_.anchorB, outward, 0.3 * gauge_);
        }
    }

    /// A joint that lies away from a body is tied to it by an arm.
    void addArms() {
        for (const HeldThing* thing : {&a_, &b_}) {
            const Bounds& bounds = thing->bounds;
            if (!bounds.isEmpty() &&
                bounds.exteriorDistance(thing->pose.toLocal(now_.anchorA)) > 0.1 * gauge_) {
                mark_.pieces.push_back(barPiece(now_.anchorA, thing->pose.toWorld(bounds.center()),
                                                0.05 * gauge_, Ink::Steel));
            }
        }
    }

    /// The stand is above a body that starts by hanging, and else below it.
    void addArmsAndStand(const Vec3& upright) {
        addArms();
        if (isGrounded()) {
            const double drop = (now_.anchorB - a_.placed.position).dot(upright);
            addMount(now_.anchorB, drop > gauge_ / 2 ? upright : Vec3(-upright),
                     (isWithin(a_) ? 1.4 : 0.7) * gauge_);
        }
    }

    /// A ring that shows through the bodies, where one of them swallows the joint.
    void addHintIfBuried(Ink ink) {
        if (!frame_.scene->world.planar && (isWithin(a_) || isWithin(b_))) {
            const Vec3 spoke = 0.16 * gauge_ * camera_.right();
            mark_.wires.push_back({.points = arcLine(now_.anchorA, spoke, camera_.back(), 2 * pi),
                                   .thickness = 0.05 * gauge_,
                                   .ink = ink,
                                   .onTop = true});
        }
    }

    /// How much of the way from an anchor to `other` lies inside its body.
    double buriedLength(const HeldThing& thing, const Vec3& anchor, const Vec3& other) const {
        const double span = (anchor - other).norm();
        const auto hit =
            castRay({other, (anchor - other).normalized()}, frame_,
                    {.maxDistance = span, .only = thing.id, .target = RayTarget::Visible});
        return hit ? span - hit->distance : 0;
    }

    void addSpring() {
        const Vec3& a = now_.anchorA;
        const Vec3& b = now_.anchorB;
        const Vec3 placedSpan =
            b_.placed.toWorld(b_.pose.toLocal(b)) - a_.placed.toWorld(joint_.anchorA);
        addEnds(placedSpan.isZero() ? up_ : nearestAxis(placedSpan));
        if (a == b) {
            return;
        }
        const Vec3 along = (b - a).normalized();
        const double inA = buriedLength(a_, a, b);
        const double inB = buriedLength(b_, b, a);
        const double open = std::max(0.0, (b - a).norm() - inA - inB);
        const double lead = std::min(0.3 * gauge_, 0.15 * open);
        const double radius = 0.25 * gauge_;
        // The turns are counted at rest, so that stretching spreads them.
        const double natural = std::max(now_.restLength, placedSpan.norm() / 2);
        const int turns = static_cast<int>(std::clamp(0.8 * natural / radius, 6.0, 20.0));
        const Vec3 side = along.cross(camera_.back());
        std::vector<Vec3> line =
            coilLine(a + (inA + lead) * along, a + (inA + open - lead) * along,
                     side.isZero() ? camera_.right() : side.normalized(), radius, turns);
        line.insert(line.begin(), a);
        line.push_back(b);
        mark_.wires.push_back({std::move(line), 0.045 * gauge_, Ink::Coil});
    }

    void addWheel(const Vec3& center, const Vec3& axis, const Vec3& top, double radius) {
        const Vec3 half = 0.07 * gauge_ * axis;
        mark_.pieces.push_back(barPiece(center - half, center + half, 0.97 * radius, Ink::Brass));
        // The spokes turn as the rope runs over the wheel.
        const double turned = -(now_.anchorA - joint_.overA).norm() / radius;
        for (const double offset : {0.0, pi / 2}) {
            Mat3 axes;
            axes << turnAbout(axis, turned + offset) * top, axis, Vec3::Zero();
            axes.col(2) = axes.col(0).cross(axis);
            mark_.pieces.push_back({Box{{1.6 * radius, 0.16 * gauge_, 0.1 * radius}},
                                    {center, Quat(axes)},
                                    Ink::Mount});
        }
        mark_.pieces.push_back(
            barPiece(center - 2 * half, center + 2 * half, 0.17 * radius, Ink::Steel, true));
        addMount(center + 2 * std::copysign(1.0, -axis.dot(camera_.back())) * half, top,
                 radius + 0.35 * gauge_);
    }

    /// Each leg leaves its wheel at the joint's own point. Points close together share one wheel.
    void addPulley() {
        const Vec3 span = joint_.overB - joint_.overA;
        const Vec3 along = span.isZero() ? up_.unitOrthogonal() : span.normalized();
        const Vec3 rise = perpendicularPart(up_, along);
        const Vec3 top =
            rise.isZero() ? along.cross(Vec3::UnitY()).normalized() : rise.normalized();
        const Vec3 axis = top.cross(along);
        const bool shared = span.norm() < 3 * gauge_;
        const double radius = shared ? std::max(span.norm() / 2, 0.15 * gauge_) : 0.5 * gauge_;
        const Vec3 centerA =
            shared ? Vec3(joint_.overA + span / 2) : Vec3(joint_.overA + radius * along);
        const Vec3 centerB = shared ? centerA : Vec3(joint_.overB - radius * along);
        addWheel(centerA, axis, top, radius);
        if (!shared) {
            addWheel(centerB, axis, top, radius);
        }
        const double slack = std::max(0.0, now_.restLength - now_.coordinate) / 2;
        const auto addLeg = [&](const Vec3& anchor, const Vec3& over) {
            addRope(ropeLine(anchor, over, (anchor - over).norm() + slack, -up_));
            addEye(anchor);
        };
        addLeg(now_.anchorA, joint_.overA);
        addLeg(now_.anchorB, joint_.overB);
        addRope(arcLine(centerA, -radius * along, axis, pi / 2));
        addRope({centerA + radius * top, centerB + radius * top});
        addRope(arcLine(centerB, radius * top, axis, pi / 2));
    }

    /// How far the joint's axis runs through a before it is clear of it.
    Vec3 endOfAxis(double side, double beyond) const {
        const double inside = a_.reach(now_.anchorA, side * now_.axis);
        return now_.anchorA + side * (std::max(inside, 0.1 * gauge_) + beyond) * now_.axis;
    }

    void addHinge() {
        const Vec3 from = endOfAxis(-1, 0.25 * gauge_);
        const Vec3 to = endOfAxis(1, 0.25 * gauge_);
        if (joint_.motor) {
            const Vec3 inset = 0.1 * gauge_ * now_.axis;
            mark_.pieces.push_back(
                barPiece(from + inset, to - inset, 0.36 * gauge_, Ink::Motor, true));
        }
        mark_.pieces.push_back(barPiece(from, to, 0.17 * gauge_, Ink::Brass, true));
        mark_.wires.push_back({{endOfAxis(-1, gauge_), endOfAxis(1, gauge_)}});
        const Vec3 upright = perpendicularPart(up_, now_.axis);
        addArmsAndStand(upright.norm() > 0.5 ? upright.normalized() : up_);
    }

    /// A rail that is fixed in b, with a stop at each limit, and a collar that rides on it.
    void addSlider() {
        const double atAnchorB = now_.coordinate - (now_.anchorA - now_.anchorB).dot(now_.axis);
        const double margin = 2 * gauge_;
        const Vec2 travel =
            joint_.limits.value_or(Vec2(std::min(atAnchorB, now_.coordinate) - margin,
                                        std::max(atAnchorB, now_.coordinate) + margin));
        const Vec3 back = endOfAxis(-1, 0.1 * gauge_);
        const Vec3 front = endOfAxis(1, 0.1 * gauge_);
        const Vec3 from = back + (travel.x() - now_.coordinate) * now_.axis;
        const Vec3 to = front + (travel.y() - now_.coordinate) * now_.axis;
        mark_.pieces.push_back(barPiece(from, to, 0.06 * gauge_, Ink::Steel));
        mark_.pieces.push_back(
            barPiece(back, front, 0.15 * gauge_, joint_.motor ? Ink::Motor : Ink::Brass));
        if (joint_.limits) {
            const Vec3 stop = 0.1 * gauge_ * now_.axis;
            mark_.pieces.push_back(barPiece(from - stop, from, 0.3 * gauge_, Ink::Mount));
            mark_.pieces.push_back(barPiece(to, to + stop, 0.3 * gauge_, Ink::Mount));
        }
        addArms();
    }

    const Frame& frame_;
    const Camera& camera_;
    const Joint& joint_;
    const JointSample& now_;
    HeldThing a_;
    HeldThing b_;
    Mark mark_;
    Vec3 up_;
    double gauge_;
};

} // namespace

std::vector<Mark> jointMarks(const Frame& frame, const Camera& camera) {
    std::vector<Mark> marks;
    marks.reserve(frame.joints.size());
    for (std::size_t i = 0; i < frame.joints.size(); ++i) {
        marks.push_back(
            JointDrafter(frame, camera, frame.scene->joints[i], frame.joints[i]).draft());
    }
    return marks;
}

} // namespace polhode::ui
