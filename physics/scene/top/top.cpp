#include "physics/scene/top/top.h"

#include "physics/shapes/shapes.h"

#include <algorithm>

namespace polhode {

double radiusOf(const TopPart& part) {
    if (!part.shape) {
        return part.radius;
    }
    // The reach in the best of these directions is short by at most 1 part in 20,000.
    constexpr int directions = 360;
    double radius = 0;
    for (int i = 0; i < directions; ++i) {
        const double azimuth = 2 * pi * i / directions;
        radius =
            std::max(radius, reachAlong(*part.shape, {math::cos(azimuth), math::sin(azimuth), 0}));
    }
    return radius;
}

// A model that is not yet loaded has no reach.
double heightOf(const TopPart& part) {
    return part.shape ? std::max(0.0, reachAlong(*part.shape, Vec3::UnitZ()) +
                                          reachAlong(*part.shape, -Vec3::UnitZ()))
                      : part.height;
}

double volumeOf(const TopPart& part) {
    return part.shape ? unitMassProperties(*part.shape).mass
                      : pi * square(part.radius) * part.height;
}

void scalePart(TopPart& part, double factor) {
    part.radius *= factor;
    part.height *= factor;
    if (part.shape) {
        stretchShape(*part.shape, Vec3::Constant(factor));
    }
    if (part.inertia) {
        *part.inertia *= square(factor);
    }
    for (BalanceWeight& weight : part.weights) {
        weight.radius *= factor;
        weight.height *= factor;
    }
}

Pose shapePose(const TopPart& part, double base) {
    const double below = reachAlong(*part.shape, -Vec3::UnitZ());
    return {Vec3(0, 0, std::isfinite(below) ? base + below : base)};
}

MassProperties bareMassProperties(const TopPart& part) {
    if (part.shape) {
        const MassProperties unit = unitMassProperties(*part.shape).placed(shapePose(part, 0));
        return unit.mass > 0 ? unit.scaled(part.density.value_or(part.mass / unit.mass))
                             : MassProperties{part.mass};
    }
    const double mass = part.density ? *part.density * volumeOf(part) : part.mass;
    const double axial = part.inertia.value_or(mass * square(part.radius) / 2);
    const double transverse = axial / 2 + mass * square(part.height) / 12;
    return {mass, Vec3(0, 0, part.height / 2), Vec3(transverse, transverse, axial).asDiagonal()};
}

MassProperties massProperties(const TopPart& part) {
    MassProperties whole = bareMassProperties(part);
    for (const BalanceWeight& weight : part.weights) {
        whole = whole + MassProperties{weight.mass, weight.position()};
    }
    return whole;
}

std::array<StackedPart, 3> stackOf(const Top& top) {
    const double driver = top.driver.part.height;
    return {{{&top.driver.part, 0},
             {&top.disc.part, driver},
             {&top.layer.part, driver + heightOf(top.disc.part)}}};
}

double radiusOf(const Top& top) {
    return std::max({radiusOf(top.layer.part), radiusOf(top.disc.part), top.driver.part.radius});
}

double heightOf(const Top& top) {
    return heightOf(top.layer.part) + heightOf(top.disc.part) + top.driver.part.height;
}

double tipRadius(const Driver& driver) {
    return driver.tipRadius.value_or(driver.tip == Tip::Flat ? 0.0008 : 0.002);
}

Pose launchPose(const Top& top) {
    const Vec3 hinge(-math::sin(top.lean), math::cos(top.lean), 0);
    return {top.position, top.orientation.value_or(turnAbout(hinge, top.tilt))};
}

Vec3 launchAngularVelocity(const Top& top) {
    return top.angularVelocity.value_or(launchPose(top).orientation * Vec3(0, 0, top.spin));
}

double tiltOf(const Vec3& axis) {
    return math::atan2(axis.head<2>().norm(), axis.z());
}

double leanOf(const Vec3& axis) {
    return math::atan2(axis.y(), axis.x());
}

MassProperties massProperties(const Top& top) {
    MassProperties whole;
    for (const auto& [part, base] : stackOf(top)) {
        MassProperties own = massProperties(*part);
        own.center.z() += base;
        whole = whole + own;
    }
    return whole;
}

} // namespace polhode
