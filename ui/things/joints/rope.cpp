#include "ui/drawing/wires.h"
#include "ui/things/joints/joint_look.h"

namespace polhode::ui {

namespace {

class RopeLook final : public JointLook<Rope> {
public:
    QPainterPath badgeLines() const override {
        QPainterPath lines;
        lines.addEllipse(1, 3, 2, 2);
        lines.addEllipse(13, 3, 2, 2);
        lines.moveTo(2, 5);
        lines.quadTo(8, 21, 14, 5);
        return lines;
    }

    JointToolInfo toolInfo() const override {
        return {"tool-rope",
                JointWords::tr("Rope"),
                "",
                JointWords::dragBetween(),
                JointGesture::Span,
                6};
    }

    void draft(const Rope& /*rope*/, JointDrafter& drafter) const override {
        const JointSample& now = drafter.now;
        drafter.addRope(ropeLine(now.anchorA, now.anchorB, now.restLength, -drafter.up));
        drafter.addEnds(drafter.up);
    }
};

} // namespace

const JointLook<Rope>& lookOfJoint(Tag<Rope> /*type*/) {
    static const RopeLook look;
    return look;
}

} // namespace polhode::ui
