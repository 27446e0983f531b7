#pragma once

#include "physics/scene/body/body.h"

#include <algorithm>

namespace polhode {

struct TopPart {
    std::string label;
    double mass = 0;
    double radius = 0;
    double height = 0;
    std::optional<double> inertia; ///< axial; a uniform cylinder's when absent
    bool operator==(const TopPart&) const = default;
};

struct Layer {
    TopPart part{"", 0.022, 0.025, 0.010, {}};
    double friction = 0.15;
    double restitution = 0.4;
    double rollingFriction = 5e-5;
    double attack = 0.12;
    double attackSpread = 0.04;
    int blades = 3;
    double dragCoefficient = 0.9;
    double spinDrag = 0.06;
    bool operator==(const Layer&) const = default;
};

struct Disc {
    TopPart part{"", 0.016, 0.018, 0.006, {}};
    bool operator==(const Disc&) const = default;
};

enum class Tip { Ball, Flat, Sharp };

struct Driver {
    TopPart part{"", 0.005, 0.007, 0.015, {}};
    Tip tip = Tip::Ball;
    std::optional<double> tipRadius; ///< when absent, the default for the kind of tip
    double patchRadius = 3e-4;
    double friction = 0.22;
    double restitution = 0.1;
    double rollingDamping = 5e-6;
    bool operator==(const Driver&) const = default;
};

struct Arcade {
    double driveLoad = 1;
    double driveSpin = 0.002;
    double drag = 1;
    bool operator==(const Arcade&) const = default;
};

/// One rigid body of three parts that stack upward from its origin: driver, disc, layer.
struct Top {
    Id id = Id::World;
    std::string name;
    Layer layer;
    Disc disc;
    Driver driver;
    Appearance appearance;
    Vec3 position = Vec3::Zero();
    Vec3 velocity = Vec3::Zero();
    double spin = 0;
    double tilt = 0;
    double lean = 0;
    std::optional<Quat> orientation;     ///< overrides `tilt` and `lean`
    std::optional<Vec3> angularVelocity; ///< overrides `spin`
    Motion motion = Motion::Dynamic;
    std::optional<Arcade> arcade;
    bool operator==(const Top&) const = default;
};

double tipRadius(const Driver& driver);
Pose launchPose(const Top& top);
Vec3 launchAngularVelocity(const Top& top);

/// The angle of a unit axis from upright, and the azimuth that it tilts towards.
double tiltOf(const Vec3& axis);
double leanOf(const Vec3& axis);

/// In the top's frame.
MassProperties massProperties(const Top& top);

inline double radiusOf(const Top& top) {
    return std::max({top.layer.part.radius, top.disc.part.radius, top.driver.part.radius});
}

inline double heightOf(const Top& top) {
    return top.layer.part.height + top.disc.part.height + top.driver.part.height;
}

const Table& topTable();

} // namespace polhode
