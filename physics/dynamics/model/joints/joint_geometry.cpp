// Symbols: p is an anchor in the world, r its arm from the centre of mass, and (t1, t2, n) the
// joint's frame as one body carries it.
#include "physics/dynamics/model/joints/joint_geometry.h"

namespace polhode {
namespace {

/// A Jacobian with less than this in the plane is rounding.
constexpr double inPlaneTolerance = 1e-9;

Vec3 directionOf(const Vec3& span, double length) {
    return length > 0 ? Vec3(span / length) : Vec3::UnitZ();
}

class JointMeter {
public:
    JointMeter(const JointModel& joint, const Transform& a, const Transform& b, bool planar,
               JointGeometry& geometry)
        : joint_(joint), a_(a), b_(b), planar_(planar), geometry_(geometry),
          armA_(a.rotation * joint.anchorA), armB_(b.rotation * joint.anchorB),
          apart_(a.position + armA_ - b.position - armB_) {
        geometry.lockCount = 0;
        geometry.stopCount = 0;
        geometry.shortestSpan = infinity;
        geometry.coordinate = {};
        geometry.anchorA = a.position + armA_;
        geometry.anchorB = b.position + armB_;
        geometry.axis = a.rotation * joint.frameA.col(2);
    }

    /// C = |pa - pb|
    void span() {
        const double length = apart_.norm();
        geometry_.coordinate = along(directionOf(apart_, length), armB_);
        geometry_.coordinate.value = length;
        geometry_.shortestSpan = joint_.type == JointType::Spring ? infinity : joint_.length;
    }

    void rod() {
        span();
        JointMeasure stretch = geometry_.coordinate;
        stretch.value -= joint_.length;
        lock(stretch);
    }

    /// C = |pa - overA| + |pb - overB|
    void pulley() {
        const Vec3 legA = geometry_.anchorA - joint_.overA;
        const Vec3 legB = geometry_.anchorB - joint_.overB;
        const Vec3 alongA = directionOf(legA, legA.norm());
        const Vec3 alongB = directionOf(legB, legB.norm());
        geometry_.coordinate = {{alongA, armA_.cross(alongA)},
                                {alongB, armB_.cross(alongB)},
                                legA.norm() + legB.norm()};
        geometry_.shortestSpan = std::max(std::min(legA.norm(), legB.norm()), joint_.shortestLeg);
        stop({geometry_.coordinate.onA, {}, legA.norm() - joint_.shortestLeg});
        stop({{}, geometry_.coordinate.onB, legB.norm() - joint_.shortestLeg});
    }

    /// C = pa - pb
    void pin() {
        for (int k = 0; k < 3; ++k) {
            lock(along(Vec3::Unit(k), armB_));
        }
    }

    /// C is the small turn from b's frame to a's: half the sum of tb x ta over their columns.
    void align() {
        const Mat3 ofA = a_.rotation * joint_.frameA;
        const Mat3 ofB = b_.rotation * joint_.frameB;
        Vec3 turn = Vec3::Zero();
        for (int k = 0; k < 3; ++k) {
            turn += ofB.col(k).cross(ofA.col(k)) / 2;
        }
        for (int k = 0; k < 3; ++k) {
            lock(about(Vec3::Unit(k), turn[k]));
        }
    }

    /// C = na . tb for b's two tangents, whose rate is (wa - wb) . (na x tb).
    void hinge(double lastAngle) {
        const Mat3 ofB = b_.rotation * joint_.frameB;
        for (int k = 0; k < 2; ++k) {
            lock(about(geometry_.axis.cross(ofB.col(k)), geometry_.axis.dot(ofB.col(k))));
        }
        const Vec3 pointer = a_.rotation * joint_.frameA.col(0);
        const double angle =
            joint_.offset + std::atan2(pointer.dot(ofB.col(1)), pointer.dot(ofB.col(0)));
        geometry_.coordinate =
            about(geometry_.axis, angle + 2 * pi * std::round((lastAngle - angle) / (2 * pi)));
    }

    /// C = (pa - pb) . tb. The tangents turn with b, so b's arm reaches to pa.
    void slide() {
        const Mat3 ofB = b_.rotation * joint_.frameB;
        for (int k = 0; k < 2; ++k) {
            lock(along(ofB.col(k), armB_ + apart_));
        }
        geometry_.coordinate = along(ofB.col(2), armB_ + apart_);
        geometry_.coordinate.value += joint_.offset;
    }

    /// The gaps between the coordinate and its limits.
    void limit() {
        const auto& [onA, onB, value] = geometry_.coordinate;
        if (joint_.lower > -infinity) {
            stop({onA, onB, value - joint_.lower});
        }
        if (joint_.upper < infinity) {
            stop({-onA, -onB, joint_.upper - value});
        }
    }

private:
    void stop(const JointMeasure& gap) { geometry_.stops[geometry_.stopCount++] = gap; }

    JointMeasure along(const Vec3& direction, const Vec3& armB) const {
        return {{direction, armA_.cross(direction)},
                {-direction, -armB.cross(direction)},
                direction.dot(apart_)};
    }

    static JointMeasure about(const Vec3& axis, double value) {
        return {{Vec3::Zero(), axis}, {Vec3::Zero(), -axis}, value};
    }

    void lock(const JointMeasure& measure) {
        const auto inPlane = [](const Spatial& on) {
            return Vec3(on.linear.x(), on.angular.y(), on.linear.z()).norm() > inPlaneTolerance;
        };
        // An idle row keeps its place, so that the others keep their first guesses.
        const bool acts = !planar_ || inPlane(measure.onA) || inPlane(measure.onB);
        geometry_.locks[geometry_.lockCount++] = acts ? measure : JointMeasure{};
    }

    const JointModel& joint_;
    const Transform& a_;
    const Transform& b_;
    bool planar_;
    JointGeometry& geometry_;
    Vec3 armA_;
    Vec3 armB_;
    Vec3 apart_;
};

} // namespace

double JointGeometry::error() const {
    double worst = 0;
    for (const JointMeasure& lock : activeLocks()) {
        worst = std::max(worst, std::abs(lock.value));
    }
    for (const JointMeasure& stop : activeStops()) {
        worst = std::max(worst, -stop.value);
    }
    return worst;
}

void measureJoint(const JointModel& joint, const Transform& a, const Transform& b, double lastValue,
                  bool planar, JointGeometry& geometry) {
    JointMeter meter(joint, a, b, planar, geometry);
    switch (joint.type) {
    case JointType::Rod:
        meter.rod();
        break;
    case JointType::Rope:
    case JointType::Spring:
        meter.span();
        break;
    case JointType::Pulley:
        meter.pulley();
        break;
    case JointType::Ball:
        meter.pin();
        break;
    case JointType::Weld:
        meter.pin();
        meter.align();
        break;
    case JointType::Hinge:
        meter.pin();
        meter.hinge(lastValue);
        break;
    case JointType::Slider:
        meter.align();
        meter.slide();
        break;
    }
    meter.limit();
}

} // namespace polhode
