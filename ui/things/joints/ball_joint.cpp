#include "ui/things/joints/joint_look.h"

namespace polhode::ui {

namespace {

class BallJointLook final : public JointLook<BallJoint> {
public:
    QPainterPath badgeLines() const override {
        QPainterPath lines;
        lines.addEllipse(5, 5, 6, 6);
        lines.addPolygon(QPolygonF{{8, 5}, {8, 0}});
        lines.moveTo(2.5, 8);
        lines.arcTo(2.5, 2.5, 11, 11, 180, 180);
        return lines;
    }

    JointToolInfo toolInfo() const override {
        return {"tool-ball-joint",           JointWords::tr("Ball Joint"), "",
                JointWords::dragFromPivot(), JointGesture::Pivot,          3};
    }

    void draft(const BallJoint& /*ball*/, JointDrafter& drafter) const override {
        const JointSample& now = drafter.now;
        const double gauge = drafter.gauge;
        drafter.mark.pieces.push_back({Sphere{0.11 * gauge}, {now.anchorA}, Ink::Brass, true});
        drafter.addArmsAndStand(drafter.up);
        drafter.addHintIfBuried(Ink::Brass);
    }
};

} // namespace

const JointLook<BallJoint>& lookOfJoint(Tag<BallJoint> /*type*/) {
    static const BallJointLook look;
    return look;
}

} // namespace polhode::ui
