#include "physics/scene/top/top.h"

namespace polhode {

double tipRadius(const Driver& driver) {
    return driver.tipRadius.value_or(driver.tip == Tip::Flat ? 0.0008 : 0.002);
}

Pose launchPose(const Top& top) {
    const Vec3 hinge(-std::sin(top.lean), std::cos(top.lean), 0);
    return {top.position, top.orientation.value_or(turnAbout(hinge, top.tilt))};
}

Vec3 launchAngularVelocity(const Top& top) {
    return top.angularVelocity.value_or(launchPose(top).orientation * Vec3(0, 0, top.spin));
}

double tiltOf(const Vec3& axis) {
    return std::atan2(axis.head<2>().norm(), axis.z());
}

double leanOf(const Vec3& axis) {
    return std::atan2(axis.y(), axis.x());
}

MassProperties massProperties(const Top& top) {
    MassProperties whole;
    double base = 0;
    for (const TopPart* part : {&top.driver.part, &top.disc.part, &top.layer.part}) {
        const double axial = part->inertia.value_or(part->mass * square(part->radius) / 2);
        const double transverse = axial / 2 + part->mass * square(part->height) / 12;
        whole = whole + MassProperties{part->mass, Vec3(0, 0, base + part->height / 2),
                                       Vec3(transverse, transverse, axial).asDiagonal()};
        base += part->height;
    }
    return whole;
}

} // namespace polhode
