#include "ui/things/joints/joint_look.h"

namespace polhode::ui {

namespace {

class RodLook final : public JointLook<Rod> {
public:
    QPainterPath badgeLines() const override {
        QPainterPath lines;
        lines.addEllipse(2, 10, 4, 4);
        lines.addEllipse(10, 2, 4, 4);
        lines.addPolygon(QPolygonF{{5.5, 10.5}, {10.5, 5.5}});
        return lines;
    }

    JointToolInfo toolInfo() const override {
        return {
            "tool-rod", JointWords::tr("Rod"), "7", JointWords::dragBetween(), JointGesture::Span,
            1};
    }

    void draft(const Rod& /*rod*/, JointDrafter& drafter) const override {
        const JointSample& now = drafter.now;
        const double gauge = drafter.gauge;
        drafter.mark.pieces.push_back(barPiece(now.anchorA, now.anchorB, 0.05 * gauge, Ink::Steel));
        drafter.addEnds(drafter.up);
    }

    /// Bodies that collided go on doing so, or a ball tied to its ramp would fall through it.
    void fit(Rod& /*rod*/, Joint& joint, const JointSetting& setting) const override {
        if (joint.b != Id::World && setting.endsCollided) {
            joint.collide = true;
        }
    }
};

} // namespace

const JointLook<Rod>& lookOfJoint(Tag<Rod> /*type*/) {
    static const RodLook look;
    return look;
}

} // namespace polhode::ui
