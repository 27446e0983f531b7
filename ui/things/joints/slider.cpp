#include "ui/things/joints/joint_look.h"

namespace polhode::ui {

namespace {

class SliderLook final : public JointLook<Slider> {
public:
    QPainterPath badgeLines() const override {
        QPainterPath lines;
        lines.addRect(5, 5, 6, 6);
        lines.addPolygon(QPolygonF{{0, 8}, {5, 8}});
        lines.addPolygon(QPolygonF{{11, 8}, {16, 8}});
        return lines;
    }

    JointToolInfo toolInfo() const override {
        return {"tool-slider",
                JointWords::tr("Slider"),
                "",
                JointWords::tr("Drag from a body along the way it may slide."),
                JointGesture::Slide,
                4};
    }

    /// A rail that is fixed in b, with a stop at each limit, and a collar that rides on it.
    void draft(const Slider& slider, JointDrafter& drafter) const override {
        const JointSample& now = drafter.now;
        const double gauge = drafter.gauge;
        const double atAnchorB = now.coordinate - (now.anchorA - now.anchorB).dot(now.axis);
        const double margin = 2 * gauge;
        const Vec2 travel =
            slider.limits.value_or(Vec2(std::min(atAnchorB, now.coordinate) - margin,
                                        std::max(atAnchorB, now.coordinate) + margin));
        const Vec3 back = drafter.endOfAxis(-1, 0.1 * gauge);
        const Vec3 front = drafter.endOfAxis(1, 0.1 * gauge);
        const Vec3 from = back + (travel.x() - now.coordinate) * now.axis;
        const Vec3 to = front + (travel.y() - now.coordinate) * now.axis;
        drafter.mark.pieces.push_back(barPiece(from, to, 0.06 * gauge, Ink::Steel));
        drafter.mark.pieces.push_back(
            barPiece(back, front, 0.15 * gauge, slider.motor ? Ink::Motor : Ink::Brass));
        if (slider.limits) {
            const Vec3 stop = 0.1 * gauge * now.axis;
            drafter.mark.pieces.push_back(barPiece(from - stop, from, 0.3 * gauge, Ink::Mount));
            drafter.mark.pieces.push_back(barPiece(to, to + stop, 0.3 * gauge, Ink::Mount));
        }
        drafter.addArms();
    }

    void fit(Slider& slider, Joint& /*joint*/, const JointSetting& setting) const override {
        slider.axis = setting.orientationA.conjugate() * setting.along;
    }

    void addPart(Slider& slider, const Property& row, double size) const override {
        addMotorOrLimits(slider, row, size, 2 * size);
    }
};

} // namespace

const JointLook<Slider>& lookOfJoint(Tag<Slider> /*type*/) {
    static const SliderLook look;
    return look;
}

} // namespace polhode::ui
