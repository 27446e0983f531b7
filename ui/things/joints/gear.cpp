#include "ui/drawing/wires.h"
#include "ui/things/joints/joint_drafter.h"
#include "ui/things/joints/joint_look.h"

namespace polhode::ui {

namespace {

/// Of the distance between the axles, for the two pulleys of a belt together.
constexpr double beltPulleyShare = 0.55;
constexpr double teethOfSmallerWheel = 12;
constexpr double mostTeeth = 200;

/// One of a gear's joints as it is now.
struct ShownAxle {
    ShownAxle(const Frame& frame, Id id)
        : now(*findById(frame.joints, id)), turns(findById(frame.scene->joints, id)->is<Hinge>()) {}
    const JointSample& now;
    bool turns;
};

void addLine(JointDrafter& drafter, std::vector<Vec3> line, Ink ink) {
    drafter.mark.wires.push_back({std::move(line), 0, ink, false, true});
}

/// The height of a row of teeth over its pitch line, for this many teeth along it, from -1 to 1.
double toothHeight(double teeth) {
    return std::clamp(2 * std::cos(2 * pi * teeth), -1.0, 1.0);
}

constexpr int pointsOnTooth = 6;

/// `phase` is the number of teeth that have passed `towards`.
void addToothedWheel(JointDrafter& drafter, const JointSample& axle, const Vec3& towards,
                     double radius, double pitch, double phase) {
    const double teeth = std::clamp(std::round(2 * pi * radius / pitch), 3.0, mostTeeth);
    std::vector<Vec3> line;
    for (int i = 0; i <= pointsOnTooth * static_cast<int>(teeth); ++i) {
        const double along = static_cast<double>(i) / pointsOnTooth;
        line.emplace_back(axle.anchorA + turnAbout(axle.axis, 2 * pi * (along + phase) / teeth) *
                                             towards * (radius + pitch / 4 * toothHeight(along)));
    }
    addLine(drafter, std::move(line), Ink::Mount);
}

/// Across an axle, towards a point.
Vec3 spokeOf(const JointSample& axle, const Vec3& point) {
    const Vec3 way = perpendicularPart(point - axle.anchorA, axle.axis);
    return way.norm() > 1e-9 ? way.normalized() : axle.axis.unitOrthogonal();
}

void addGears(JointDrafter& drafter, const JointSample& a, const JointSample& b, double ratio) {
    const double radiusB = (b.anchorA - a.anchorA).norm() / (1 + std::abs(ratio));
    const double radiusA = std::abs(ratio) * radiusB;
    const double pitch = 2 * pi * std::min(radiusA, radiusB) / teethOfSmallerWheel;
    const double passed = a.coordinate * radiusA / pitch;
    addToothedWheel(drafter, a, spokeOf(a, b.anchorA), radiusA, pitch, passed);
    addToothedWheel(drafter, b, spokeOf(b, a.anchorA), radiusB, pitch,
                    std::copysign(1.0, ratio) * passed + 0.5);
}

void addBelt(JointDrafter& drafter, const JointSample& a, const JointSample& b, double ratio) {
    const double distance = (b.anchorA - a.anchorA).norm();
    const double radiusB = beltPulleyShare * distance / (1 + std::abs(ratio));
    const double radiusA = std::abs(ratio) * radiusB;
    const double leave = std::acos((radiusA - radiusB) / distance);
    const Vec3 spoke = spokeOf(a, b.anchorA);
    std::vector<Vec3> line =
        arcLine(a.anchorA, radiusA * (turnAbout(a.axis, leave) * spoke), a.axis, 2 * (pi - leave));
    std::ranges::copy(
        arcLine(b.anchorA, radiusB * (turnAbout(a.axis, -leave) * spoke), a.axis, 2 * leave),
        std::back_inserter(line));
    line.push_back(line.front());
    drafter.mark.wires.push_back({std::move(line), distance / 80, Ink::Rope, false, true});
}

/// `rate` is the rack's travel for each radian of the pinion.
void addRack(JointDrafter& drafter, const JointSample& pinion, const JointSample& rack,
             double rate) {
    const double radius = std::abs(rate);
    const double pitch = 2 * pi * radius / (2 * teethOfSmallerWheel);
    const Vec3 side = std::copysign(1.0, rate) * rack.axis.cross(pinion.axis);
    const Vec3 spoke = side.norm() > 1e-9 ? side.normalized() : pinion.axis.unitOrthogonal();
    addToothedWheel(drafter, pinion, spoke, radius, pitch, pinion.coordinate * radius / pitch);
    // Its teeth run from the sliding body to past the pinion.
    const Vec3 mesh = pinion.anchorA + radius * spoke;
    const double toBody =
        std::clamp((rack.anchorA - mesh).dot(rack.axis) / pitch, -mostTeeth, mostTeeth);
    const double passed = pinion.coordinate * rate / pitch;
    std::vector<Vec3> line;
    const auto first = static_cast<int>(
        pointsOnTooth * (std::min(toBody, -teethOfSmallerWheel / 2) - std::fmod(passed, 1)));
    const auto last = static_cast<int>(
        pointsOnTooth * (std::max(toBody, teethOfSmallerWheel / 2) - std::fmod(passed, 1)));
    for (int i = first; i <= last; ++i) {
        const double along = static_cast<double>(i) / pointsOnTooth;
        line.emplace_back(mesh + pitch * ((along + std::fmod(passed, 1)) * rack.axis +
                                          toothHeight(along) / 4 * spoke));
    }
    addLine(drafter, std::move(line), Ink::Mount);
    addLine(drafter, {mesh + toBody * pitch * rack.axis, rack.anchorA}, Ink::Guide);
}

class GearLook final : public JointLook<Gear> {
public:
    QPainterPath badgeLines() const override {
        QPainterPath lines;
        lines.addEllipse(1, 5, 9, 9);
        lines.addEllipse(QRectF(9.5, 2.5, 5.5, 5.5));
        return lines;
    }

    JointToolInfo toolInfo() const override {
        return {"tool-gear", JointWords::tr("Gears, Belt or Rack"), "",
                JointWords::tr("Drag from one wheel to another, or to a sliding body. Wheels that "
                               "touch mesh, and others get a belt."),
                JointGesture::OwnTool};
    }

    void draft(const Gear& gear, JointDrafter& drafter) const override {
        const ShownAxle a(drafter.frame, drafter.joint.a);
        const ShownAxle b(drafter.frame, drafter.joint.b);
        const bool apart =
            !perpendicularPart(b.now.anchorA - a.now.anchorA, a.now.axis).isZero(1e-9);
        const bool parallel = a.now.axis.cross(b.now.axis).isZero(0.1);
        if (a.turns != b.turns) {
            addRack(drafter, (a.turns ? a : b).now, (a.turns ? b : a).now,
                    a.turns ? gear.ratio : 1 / gear.ratio);
        } else if (!a.turns || !apart) {
            addLine(drafter, {a.now.anchorA, b.now.anchorA}, Ink::Guide);
        } else if (parallel && gear.ratio * a.now.axis.dot(b.now.axis) > 0) {
            addBelt(drafter, a.now, b.now, gear.ratio);
        } else {
            addGears(drafter, a.now, b.now, gear.ratio);
        }
    }
};

} // namespace

const JointLook<Gear>& lookOfJoint(Tag<Gear> /*type*/) {
    static const GearLook look;
    return look;
}

} // namespace polhode::ui
