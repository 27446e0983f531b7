#include "physics/joints/joint_geometry.h"

#include "physics/joints/joint_meter.h"

namespace polhode {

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
                  bool planar, JointGeometry& geometry, const Transform& carrier, Angles angles) {
    JointMeter meter(joint, a, b, carrier, lastValue, planar, geometry);
    meter.angles = angles;
    joint.kinematics->measure(meter);
    meter.stopAtLimits();
    if (joint.isBroken) {
        geometry.lockCount = geometry.stopCount = 0;
    }
}

} // namespace polhode
