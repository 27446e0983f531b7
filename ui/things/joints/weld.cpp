#include "ui/things/joints/joint_look.h"

namespace polhode::ui {

namespace {

class WeldLook final : public JointLook<Weld> {
public:
    QPainterPath badgeLines() const override {
        QPainterPath lines;
        lines.addRect(4, 4, 8, 8);
        lines.addPolygon(QPolygonF{{4, 4}, {12, 12}});
        lines.addPolygon(QPolygonF{{12, 4}, {4, 12}});
        return lines;
    }

    JointToolInfo toolInfo() const override {
        return {"tool-weld",
                JointWords::tr("Weld"),
                "",
                JointWords::dragBetween(),
                JointGesture::Fix,
                5};
    }

    void draft(const Weld& /*weld*/, JointDrafter& drafter) const override {
        const JointSample& now = drafter.now;
        const double gauge = drafter.gauge;
        drafter.mark.pieces.push_back({Box{Vec3::Constant(0.34 * gauge)},
                                       {now.anchorA, drafter.a.pose.orientation},
                                       Ink::Mount,
                                       true});
        drafter.addArmsAndStand(drafter.up);
        drafter.addHintIfBuried(Ink::Mount);
    }
};

} // namespace

const JointLook<Weld>& lookOfJoint(Tag<Weld> /*type*/) {
    static const WeldLook look;
    return look;
}

} // namespace polhode::ui
