#include "ui/drawing/wires.h"
#include "ui/things/joints/joint_look.h"

namespace polhode::ui {

namespace {

void addWheel(JointDrafter& drafter, const Pulley& pulley, const Vec3& center, const Vec3& axis,
              const Vec3& top, double radius) {
    const JointSample& now = drafter.now;
    const double gauge = drafter.gauge;
    const Vec3 half = 0.07 * gauge * axis;
    drafter.mark.pieces.push_back(
        barPiece(center - half, center + half, 0.97 * radius, Ink::Brass));
    // The spokes turn as the rope runs over the wheel.
    const double turned = -(now.anchorA - pulley.overA).norm() / radius;
    for (const double offset : {0.0, pi / 2}) {
        Mat3 axes;
        axes << turnAbout(axis, turned + offset) * top, axis, Vec3::Zero();
        axes.col(2) = axes.col(0).cross(axis);
        drafter.mark.pieces.push_back(
            {Box{{1.6 * radius, 0.16 * gauge, 0.1 * radius}}, {center, Quat(axes)}, Ink::Mount});
    }
    drafter.mark.pieces.push_back(
        barPiece(center - 2 * half, center + 2 * half, 0.17 * radius, Ink::Steel, true));
    drafter.addMount(center + 2 * std::copysign(1.0, -axis.dot(drafter.camera.back())) * half, top,
                     radius + 0.35 * gauge);
}

class PulleyLook final : public JointLook<Pulley> {
public:
    QPainterPath badgeLines() const override {
        QPainterPath lines;
        lines.addEllipse(4, 1, 8, 8);
        lines.addPolygon(QPolygonF{{4, 5}, {4, 15}});
        lines.addPolygon(QPolygonF{{12, 5}, {12, 12}});
        return lines;
    }

    JointToolInfo toolInfo() const override {
        return {"tool-pulley",
                JointWords::tr("Pulley"),
                "",
                JointWords::tr("Drag from a body to another, to hang both from a pulley."),
                JointGesture::Span,
                7};
    }

    /// Each leg leaves its wheel at the joint's own point. Points close together share one wheel.
    void draft(const Pulley& pulley, JointDrafter& drafter) const override {
        const JointSample& now = drafter.now;
        const double gauge = drafter.gauge;
        const Vec3 span = pulley.overB - pulley.overA;
        const Vec3 along = span.isZero() ? drafter.up.unitOrthogonal() : span.normalized();
        const Vec3 rise = perpendicularPart(drafter.up, along);
        const Vec3 top =
            rise.isZero() ? along.cross(Vec3::UnitY()).normalized() : rise.normalized();
        const Vec3 axis = top.cross(along);
        const bool shared = span.norm() < 3 * gauge;
        const double radius = shared ? std::max(span.norm() / 2, 0.15 * gauge) : 0.5 * gauge;
        const Vec3 centerA =
            shared ? Vec3(pulley.overA + span / 2) : Vec3(pulley.overA + radius * along);
        const Vec3 centerB = shared ? centerA : Vec3(pulley.overB - radius * along);
        addWheel(drafter, pulley, centerA, axis, top, radius);
        if (!shared) {
            addWheel(drafter, pulley, centerB, axis, top, radius);
        }
        const double slack = std::max(0.0, now.restLength - now.coordinate) / 2;
        const auto addLeg = [&](const Vec3& anchor, const Vec3& over) {
            drafter.addRope(ropeLine(anchor, over, (anchor - over).norm() + slack, -drafter.up));
            drafter.addEye(anchor);
        };
        addLeg(now.anchorA, pulley.overA);
        addLeg(now.anchorB, pulley.overB);
        drafter.addRope(arcLine(centerA, -radius * along, axis, pi / 2));
        drafter.addRope({centerA + radius * top, centerB + radius * top});
        drafter.addRope(arcLine(centerB, radius * top, axis, pi / 2));
    }

    void fit(Pulley& pulley, Joint& /*joint*/, const JointSetting& setting) const override {
        const double top = std::max(setting.endA.z(), setting.endB.z()) + setting.headroom;
        pulley.overA = {setting.endA.x(), setting.endA.y(), top};
        pulley.overB = {setting.endB.x(), setting.endB.y(), top};
    }

    std::vector<Vec3> route(const Pulley& pulley, const Vec3& endA,
                            const Vec3& endB) const override {
        return {endA, pulley.overA, pulley.overB, endB};
    }
};

} // namespace

const JointLook<Pulley>& lookOfJoint(Tag<Pulley> /*type*/) {
    static const PulleyLook look;
    return look;
}

} // namespace polhode::ui
