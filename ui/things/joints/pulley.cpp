#include "physics/geometry/ray.h"
#include "physics/scene/joint/as_placed.h"
#include "ui/drawing/wires.h"
#include "ui/things/joints/joint_look.h"

namespace polhode::ui {

namespace {

/// A new wheel's radius, in the headroom.
constexpr double wheelShare = 0.12;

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

/// The way over a surface that heads `toward` something; straight up with no surface.
Vec3 wayAlong(const std::optional<Vec3>& normal, const Vec3& toward) {
    if (!normal || toward.head<2>().isZero()) {
        return Vec3::UnitZ();
    }
    const Vec3 level = Vec3(toward.x(), toward.y(), 0).normalized();
    return (normal->z() * level - normal->dot(level) * Vec3::UnitZ()).normalized();
}

/// One wheel that both legs are tangent to, in the corner where they meet. The legs lie in one
/// upright plane.
std::optional<Pulley> wheelBetween(const Ray& a, const Ray& b, double radius) {
    // Legs that are nearly in line or nearly parallel make no corner.
    constexpr double leastSine = 0.3;
    const Vec3 normal = a.direction.cross(b.direction);
    if (normal.norm() < leastSine) {
        return {};
    }
    const Vec3 apart = b.origin - a.origin;
    const double tangent =
        radius * (1 + a.direction.dot(b.direction)) / normal.norm(); // r / tan(angle / 2)
    const double legA = apart.cross(b.direction).dot(normal) / normal.squaredNorm() - tangent;
    const double legB = apart.cross(a.direction).dot(normal) / normal.squaredNorm() - tangent;
    if (std::min(legA, legB) < radius) {
        return {};
    }
    return Pulley{a.at(legA), b.at(legB)};
}

/// Half the angle between the legs as the scene starts them; 0 if they do not spread (rad).
double splayOf(const JointDrafter& drafter, const Pulley& pulley, const Vec3& along) {
    constexpr double widestSine = 0.9;
    const Vec3 legA = drafter.a.placed.toWorld(drafter.joint.anchorA) - pulley.overA;
    const Vec3 legB =
        drafter.b.placed.toWorld(AsPlaced(*drafter.frame.scene).anchorB(drafter.joint)) -
        pulley.overB;
    return std::asin(
        std::clamp((legB.normalized() - legA.normalized()).dot(along) / 2, 0.0, widestSine));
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
        const double splay = shared ? splayOf(drafter, pulley, along) : 0;
        const double radius =
            shared ? std::max(span.norm() / 2 / std::cos(splay), 0.15 * gauge) : 0.5 * gauge;
        const Vec3 centerA = shared ? Vec3(pulley.overA + span / 2 - radius * std::sin(splay) * top)
                                    : Vec3(pulley.overA + radius * along);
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
        drafter.addRope(arcLine(centerA, radius * top, axis, splay - pi / 2));
        drafter.addRope({centerA + radius * top, centerB + radius * top});
        drafter.addRope(arcLine(centerB, radius * top, axis, pi / 2 - splay));
    }

    /// A leg runs along the surface that its body rests on, so that it pulls as in the textbook. If
    /// the legs would not then meet over both ends, they hang straight down.
    void fit(Pulley& pulley, Joint& /*joint*/, const JointSetting& setting) const override {
        const Vec3& a = setting.endA;
        const Vec3& b = setting.endB;
        const Vec3 up = Vec3::UnitZ();
        const Vec3 alongA = wayAlong(setting.surfaceA, b - a);
        const Vec3 alongB = wayAlong(setting.surfaceB, a - b);
        for (const auto& [fromA, fromB] : {std::pair(alongA, alongB), {alongA, up}, {up, alongB}}) {
            if (const auto fitted =
                    wheelBetween({a, fromA}, {b, fromB}, wheelShare * setting.headroom)) {
                pulley = *fitted;
                return;
            }
        }
        const double top = std::max(a.z(), b.z()) + setting.headroom;
        pulley = {{a.x(), a.y(), top}, {b.x(), b.y(), top}};
    }

    std::vector<Vec3*> waypoints(Pulley& pulley) const override {
        return {&pulley.overA, &pulley.overB};
    }
};

} // namespace

const JointLook<Pulley>& lookOfJoint(Tag<Pulley> /*type*/) {
    static const PulleyLook look;
    return look;
}

} // namespace polhode::ui
