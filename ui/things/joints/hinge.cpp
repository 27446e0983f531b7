#include "ui/things/joints/joint_look.h"

namespace polhode::ui {

namespace {

class HingeLook final : public JointLook<Hinge> {
public:
    QPainterPath badgeLines() const override {
        QPainterPath lines;
        lines.addEllipse(2, 9, 5, 5);
        lines.addPolygon(QPolygonF{{7, 11.5}, {15, 11.5}});
        lines.addPolygon(QPolygonF{{5.5, 9}, {10, 1}});
        return lines;
    }

    JointToolInfo toolInfo() const override {
        return {"tool-hinge",
                JointWords::tr("Hinge"),
                "",
                JointWords::dragFromPivot(),
                JointGesture::Pivot,
                2};
    }

    void draft(const Hinge& hinge, JointDrafter& drafter) const override {
        const JointSample& now = drafter.now;
        const double gauge = drafter.gauge;
        const Vec3 from = drafter.endOfAxis(-1, 0.25 * gauge);
        const Vec3 to = drafter.endOfAxis(1, 0.25 * gauge);
        if (hinge.motor) {
            const Vec3 inset = 0.1 * gauge * now.axis;
            drafter.mark.pieces.push_back(
                barPiece(from + inset, to - inset, 0.36 * gauge, Ink::Motor, true));
        }
        drafter.mark.pieces.push_back(barPiece(from, to, 0.17 * gauge, Ink::Brass, true));
        drafter.mark.wires.push_back({{drafter.endOfAxis(-1, gauge), drafter.endOfAxis(1, gauge)}});
        const Vec3 upright = perpendicularPart(drafter.up, now.axis);
        drafter.addArmsAndStand(upright.norm() > 0.5 ? upright.normalized() : drafter.up);
    }

    void fit(Hinge& hinge, Joint& /*joint*/, const JointSetting& setting) const override {
        hinge.axis = setting.orientationA.conjugate() * setting.facing;
    }

    /// A motor turns it once a second, and limits leave it half a turn.
    void addPart(Hinge& hinge, const Property& row, double /*size*/) const override {
        addMotorOrLimits(hinge, row, 2 * pi, pi / 2);
    }
};

} // namespace

const JointLook<Hinge>& lookOfJoint(Tag<Hinge> /*type*/) {
    static const HingeLook look;
    return look;
}

} // namespace polhode::ui
