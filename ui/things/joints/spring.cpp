#include "physics/run/ray_cast.h"
#include "ui/document/everyday.h"
#include "ui/drawing/wires.h"
#include "ui/kit/plot/scale.h"
#include "ui/things/joints/joint_look.h"

namespace polhode::ui {

namespace {

/// The weight that a new spring holds stretches it by this share of its length.
constexpr double newSpringSag = 0.2;

Vec3 nearestAxis(const Vec3& direction) {
    Eigen::Index axis = 0;
    direction.cwiseAbs().maxCoeff(&axis);
    return std::copysign(1.0, direction[axis]) * Vec3::Unit(axis);
}

/// How much of the way from an anchor to `other` lies inside its body.
double buriedLength(const Frame& frame, const HeldThing& thing, const Vec3& anchor,
                    const Vec3& other) {
    const double span = (anchor - other).norm();
    const auto hit = castRay({other, (anchor - other).normalized()}, frame,
                             {.maxDistance = span, .only = thing.id, .target = RayTarget::Visible});
    return hit ? span - hit->distance : 0;
}

class SpringLook final : public JointLook<Spring> {
public:
    QPainterPath badgeLines() const override {
        QPainterPath lines;
        lines.addPolygon(
            QPolygonF{{0, 8}, {2, 8}, {3.5, 3}, {6.5, 13}, {9.5, 3}, {12.5, 13}, {14, 8}, {16, 8}});
        return lines;
    }

    JointToolInfo toolInfo() const override {
        return {"tool-spring",
                JointWords::tr("Spring"),
                "6",
                JointWords::dragBetween(),
                JointGesture::Span,
                0};
    }

    void draft(const Spring& /*spring*/, JointDrafter& drafter) const override {
        const JointSample& now = drafter.now;
        const double gauge = drafter.gauge;
        const Vec3& a = now.anchorA;
        const Vec3& b = now.anchorB;
        const Vec3 placedSpan = drafter.b.placed.toWorld(drafter.b.pose.toLocal(b)) -
                                drafter.a.placed.toWorld(drafter.joint.anchorA);
        drafter.addEnds(placedSpan.isZero() ? drafter.up : nearestAxis(placedSpan));
        if (a == b) {
            return;
        }
        const Vec3 along = (b - a).normalized();
        const double inA = buriedLength(drafter.frame, drafter.a, a, b);
        const double inB = buriedLength(drafter.frame, drafter.b, b, a);
        const double open = std::max(0.0, (b - a).norm() - inA - inB);
        const double lead = std::min(0.3 * gauge, 0.15 * open);
        const double radius = 0.25 * gauge;
        // The turns are counted at rest, so that stretching spreads them.
        const double natural = std::max(now.restLength, placedSpan.norm() / 2);
        const int turns = static_cast<int>(std::clamp(0.8 * natural / radius, 6.0, 20.0));
        const Vec3 side = along.cross(drafter.camera.back());
        std::vector<Vec3> line =
            coilLine(a + (inA + lead) * along, a + (inA + open - lead) * along,
                     side.isZero() ? drafter.camera.right() : side.normalized(), radius, turns);
        line.insert(line.begin(), a);
        line.push_back(b);
        drafter.mark.wires.push_back({std::move(line), 0.045 * gauge, Ink::Coil});
    }

    /// k = m g / x, for the reduced mass of the two.
    void fit(Spring& spring, Joint& /*joint*/, const JointSetting& setting) const override {
        const double a = setting.massA > 0 ? setting.massA : 1;
        const double reduced = setting.massB > 0 ? a * setting.massB / (a + setting.massB) : a;
        const double span = (setting.endB - setting.endA).norm();
        spring.stiffness =
            tidied(reduced * everydayGravity / (newSpringSag * (span > 0 ? span : setting.size)));
    }
};

} // namespace

const JointLook<Spring>& lookOfJoint(Tag<Spring> /*type*/) {
    static const SpringLook look;
    return look;
}

} // namespace polhode::ui
