#pragma once

#include "physics/scene/body/body.h"

#include <array>

namespace polhode {

/// A point mass that is set into a part, to balance it. It touches nothing.
struct BalanceWeight {
    double mass = 0.001;
    double radius = 0;
    double azimuth = 0;
    double height = 0; ///< over the part's lowest point
    bool operator==(const BalanceWeight&) const = default;

    Vec3 position() const {
        return {radius * math::cos(azimuth), radius * math::sin(azimuth), height};
    }
};

/// A cylinder, or a shape with its origin on the top's axis and its lowest point on the part below.
struct TopPart {
    std::string label;
    double mass = 0;
    double radius = 0;
    double height = 0;
    std::optional<double> inertia; ///< axial; a uniform cylinder's when absent
    std::optional<Shape> shape;    ///< overrides `radius`, `height` and `inertia`
    std::optional<double> density; ///< overrides `mass`
    std::vector<BalanceWeight> weights;
    bool operator==(const TopPart&) const = default;
};

/// Those in effect. The radius is the farthest that it reaches from the axis.
double radiusOf(const TopPart& part);
double heightOf(const TopPart& part);
double volumeOf(const TopPart& part);
/// With its lowest point at z = 0.
MassProperties massProperties(const TopPart& part);
/// The same, without its weights.
MassProperties bareMassProperties(const TopPart& part);

/// Makes it this many times as large, with its weights in their places. Its mass stays.
void scalePart(TopPart& part, double factor);

/// Where its shape's origin is, if its lowest point is at this height.
Pose shapePose(const TopPart& part, double base);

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
    std::optional<double> modulus; ///< of a flat tip that gives; it is rigid when absent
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

struct StackedPart {
    const TopPart* part;
    double base; ///< the height of its lowest point over the tip
};

/// Driver, disc and layer.
std::array<StackedPart, 3> stackOf(const Top& top);

double radiusOf(const Top& top);
double heightOf(const Top& top);

const Table& topTable();

} // namespace polhode
