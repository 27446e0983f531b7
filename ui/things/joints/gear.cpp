#include "ui/drawing/wires.h"
#include "ui/things/joints/gear_trains.h"
#include "ui/things/joints/joint_drafter.h"
#include "ui/things/joints/joint_look.h"

namespace polhode::ui {

namespace {

/// Of the distance between the axles, for the two pulleys of a belt together.
constexpr double beltPulleyShare = 0.55;
/// A rack has this many teeth to either side of its pinion at least, and reaches for its body with
/// no more than the second.
constexpr double fewestRackTeeth = 6;
constexpr double mostRackTeeth = 200;

void addLine(JointDrafter& drafter, std::vector<Vec3> line, Ink ink) {
    drafter.mark.wires.push_back({std::move(line), 0, ink, false, true});
}

/// The height of a row of teeth over its pitch line, for this many teeth along it, from -1 to 1.
double toothHeight(double teeth) {
    return std::clamp(2 * std::cos(2 * pi * teeth), -1.0, 1.0);
}

constexpr int pointsOnTooth = 6;

void addToothedWheel(JointDrafter& drafter, const ToothedWheel& wheel) {
    std::vector<Vec3> line;
    for (int i = 0; i <= pointsOnTooth * wheel.teeth; ++i) {
        const double along = static_cast<double>(i) / pointsOnTooth;
        line.emplace_back(wheel.axle->anchorA +
                          turnAbout(wheel.axle->axis, 2 * pi * along / wheel.teeth) * wheel.crest *
                              (wheel.radius + wheel.pitch / 4 * toothHeight(along)));
    }
    addLine(drafter, std::move(line), Ink::Mount);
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

void addRack(JointDrafter& drafter, const Gearing& gearing, const ToothedWheel& pinion) {
    const JointSample& rack = *gearing.b;
    const double pitch = pinion.pitch;
    const Vec3 spoke = spokeToRack(gearing);
    const double passed = std::fmod(std::copysign(1.0, gearing.ratio) * pinion.teethPast(spoke), 1);

    // Its teeth run from the sliding body to past the pinion.
    const Vec3 mesh = pinion.axle->anchorA + pinion.radius * spoke;
    const double toBody =
        std::clamp((rack.anchorA - mesh).dot(rack.axis) / pitch, -mostRackTeeth, mostRackTeeth);
    const auto first =
        static_cast<int>(pointsOnTooth * (std::min(toBody, -fewestRackTeeth) - passed));
    const auto last =
        static_cast<int>(pointsOnTooth * (std::max(toBody, fewestRackTeeth) - passed));
    std::vector<Vec3> line;
    for (int i = first; i <= last; ++i) {
        const double along = static_cast<double>(i) / pointsOnTooth;
        line.emplace_back(mesh +
                          pitch * ((along + passed) * rack.axis + toothHeight(along) / 4 * spoke));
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

    void draft(const Gear& /*gear*/, JointDrafter& drafter) const override {
        const Gearing gearing(drafter.frame, drafter.joint);
        const std::vector<ToothedWheel> wheels = drafter.trains.wheelsOf(drafter.joint.id);
        for (const ToothedWheel& wheel : wheels) {
            addToothedWheel(drafter, wheel);
        }
        if (gearing.form == Gearing::Form::Rack) {
            addRack(drafter, gearing, wheels.front());
        } else if (gearing.form == Gearing::Form::Belt) {
            addBelt(drafter, *gearing.a, *gearing.b, gearing.ratio);
        } else if (gearing.form == Gearing::Form::Link) {
            addLine(drafter, {gearing.a->anchorA, gearing.b->anchorA}, Ink::Guide);
        }
    }
};

} // namespace

const JointLook<Gear>& lookOfJoint(Tag<Gear> /*type*/) {
    static const GearLook look;
    return look;
}

} // namespace polhode::ui
