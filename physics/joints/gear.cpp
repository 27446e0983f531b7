#include "physics/joints/joint_description.h"
#include "physics/joints/joint_meter.h"
#include "physics/joints/joints.h"

namespace polhode {

namespace {

/// Two axles whose motions are less independent than this are on one line.
constexpr double leastIndependence = 1e-6;

/// One of a gear's joints, as the wheel sees it.
struct AxleMeasure {
    AxleMeasure(const Gearing::Axle& axle, const Transform& wheel, const Transform& carrier,
                double last) {
        measureJoint(axle.joint, axle.wheelIsB ? carrier : wheel, axle.wheelIsB ? wheel : carrier,
                     last, false, geometry);
        onWheel = axle.wheelIsB ? geometry.coordinate.onB : geometry.coordinate.onA;
    }

    double value() const { return geometry.coordinate.value; }

    /// The wheel's motion on the carrier at a unit rate of the coordinate, as the velocity at
    /// `origin` over `scale`, and the angular velocity.
    Eigen::Matrix<double, 6, 1> screw(const Vec3& origin, double scale) const {
        const bool slides = !onWheel.linear.isZero(0);
        const Vec3 turning = slides ? Vec3::Zero() : onWheel.angular;
        return (Eigen::Matrix<double, 6, 1>()
                    << (onWheel.linear + turning.cross(origin - geometry.anchorA)) / scale,
                turning)
            .finished();
    }

    JointGeometry geometry;
    Spatial onWheel;
};

/// The force and the torque about the first axle that the teeth exert on the second wheel, for a
/// unit load on the constraint. The first wheel gets the opposite, so whatever carries them both
/// feels only what their axles pass on. Nothing if the axles are on one line.
std::optional<Spatial> meshWrench(const AxleMeasure& first, const AxleMeasure& second,
                                  double ratio) {
    const Vec3& origin = first.geometry.anchorA;
    const double scale = std::max((second.geometry.anchorA - origin).norm(), shortestRod);
    Eigen::Matrix<double, 6, 2> screws;
    screws << first.screw(origin, scale), second.screw(origin, scale);
    const Eigen::Matrix2d gram = screws.transpose() * screws;
    if (gram.determinant() < leastIndependence * gram.diagonal().prod()) {
        return {};
    }
    const Eigen::Matrix<double, 6, 1> wrench = screws * gram.inverse() * Vec2(ratio, 1);
    return Spatial{wrench.head<3>() / scale, wrench.tail<3>()};
}

/// C = qb - ratio qa - phase. The coordinate is qa, so that whole turns count.
void measureGear(JointMeter& meter) {
    const auto& [axles, ratio, phase] = *meter.joint.gearing;
    const AxleMeasure first(axles[0], meter.a, meter.carrier, meter.lastCoordinate);
    const double wanted = phase + ratio * first.value();
    const AxleMeasure second(axles[1], meter.b, meter.carrier, wanted);
    JointMeasure row{-ratio * first.onWheel, second.onWheel, second.value() - wanted};
    if (const auto wrench = meshWrench(first, second, ratio)) {
        const auto about = [&](const Transform& wheel) -> Spatial {
            return {wrench->linear,
                    wrench->angular +
                        (first.geometry.anchorA - wheel.position).cross(wrench->linear)};
        };
        row.onA = -about(meter.a);
        row.onB = about(meter.b);
    }
    meter.lock(row);
    meter.geometry.coordinate.value = first.value();
    meter.geometry.anchorA = first.geometry.anchorA;
    meter.geometry.anchorB = second.geometry.anchorA;
    meter.geometry.axis = first.geometry.axis;
}

class GearDescription final : public JointDescription<Gear> {
public:
    std::string_view word() const override { return "gear"; }

    Rows<Joint> rows(const Row<Joint>& /*length*/) const override {
        Rows<Joint> own{
            field<&Joint::a>("a", "Joint a", "The hinge or slider that leads.").required(),
            field<&Joint::b>("b", "Joint b", "The hinge or slider that follows.").required()};
        for (Row<Joint>& row : own) {
            row.property.namesAxle = true;
        }
        own.push_back(
            field<&Gear::ratio>(
                "ratio", "Ratio",
                "The change in b's angle or travel, divided by the change in a's, in SI units.")
                .required()
                .of<&Joint::type>());
        return own;
    }

    void check(const Gear& gear) const override {
        requireOf(gear.ratio != 0, "ratio", "cannot be 0");
    }
    JointCoordinate coordinate() const override { return JointCoordinate::None; }
    bool letsBodiesCollide() const override { return false; }

    const JointKinematics& compile(const Gear& /*gear*/, const Transform& /*placeA*/,
                                   const Transform& /*placeB*/,
                                   JointModel& /*model*/) const override {
        static constexpr JointKinematics kinematics{.measure = measureGear, .swings = false};
        return kinematics;
    }
};

/// Scenery is where it was placed, so its end of a joint can be given to the world.
void fixToWorld(Gearing::Axle& axle, const Transform& scenery) {
    JointModel& joint = axle.joint;
    Vec3& anchor = axle.wheelIsB ? joint.anchorA : joint.anchorB;
    Mat3& frame = axle.wheelIsB ? joint.frameA : joint.frameB;
    anchor = scenery.toWorld(anchor);
    frame = scenery.rotation * frame;
}

} // namespace

void meshGear(const Gear& gear, std::array<JointModel, 2> axles,
              const std::function<Transform(int)>& placeOf, const std::function<bool(int)>& isFixed,
              JointModel& model) {
    const auto carrierOf = [&](int k, bool wheelIsB) {
        return wheelIsB ? axles[k].bodyA : axles[k].bodyB;
    };
    for (const auto& [flipFirst, flipSecond] :
         {std::pair(false, false), {false, true}, {true, false}, {true, true}}) {
        const std::array carriers{carrierOf(0, flipFirst), carrierOf(1, flipSecond)};
        const bool standsStill = isFixed(carriers[0]) && isFixed(carriers[1]);
        model.bodyA = carrierOf(0, !flipFirst);
        model.bodyB = carrierOf(1, !flipSecond);
        if ((!standsStill && carriers[0] != carriers[1]) || model.bodyA == model.bodyB) {
            continue;
        }
        Gearing gearing{{{{axles[0], flipFirst}, {axles[1], flipSecond}}}, gear.ratio};
        for (std::size_t k = 0; k < 2 && standsStill; ++k) {
            fixToWorld(gearing.axles[k], placeOf(carriers[k]));
        }
        model.carrier = standsStill ? worldBody : carriers[0];
        const AxleMeasure first(gearing.axles[0], placeOf(model.bodyA), placeOf(model.carrier),
                                axles[0].offset);
        const AxleMeasure second(gearing.axles[1], placeOf(model.bodyB), placeOf(model.carrier),
                                 axles[1].offset);
        if (!standsStill && !meshWrench(first, second, gear.ratio)) {
            throw InputError("", "two axles on one line can be geared only where they are fixed to "
                                 "the world or to scenery");
        }
        gearing.phase = second.value() - gear.ratio * first.value();
        model.offset = first.value();
        model.gearing = std::make_shared<const Gearing>(std::move(gearing));
        return;
    }
    throw InputError(
        "",
        "its two joints must hold two different wheels to one body, or to things that are fixed");
}

const JointDescription<Gear>& describeJoint(Tag<Gear> /*type*/) {
    static const GearDescription description;
    return description;
}

} // namespace polhode
