// Usage: polhode-benchmark-tip-give
// Does the give of a flat tip calm a top's nod? An 86 g top spins for 2 s on a tip that is a bed of
// damped springs, with Coulomb friction under each, and none of the engine's contact code. Beside
// it stands the same top in the engine, where the tip is a crown.
#include "physics/run/simulation/simulation.h"

#include <fmt/format.h>

#include <utility>

namespace polhode::test {
namespace {

constexpr double duration = 2;
constexpr double friction = 0.36;
constexpr double gravity = 9.81;
/// A material's loss factor, which is met at the nod's rate (rad/s). Rubber's is about 0.1.
constexpr double lossFactor = 0.1;
constexpr double nodRate = 1100;
/// Friction is smoothed under this slip (m/s), which is a hundredth of the rim's speed.
constexpr double creepSpeed = 0.007;
constexpr double bedStep = 2e-6;
constexpr int bedSprings = 200;

struct Outcome {
    double nod = 0; ///< the angle of the axis from the angular momentum
    double spinLost = 0;
};

Top heavyTop(double modulus) {
    Top top{.id = Id::FirstThing, .name = "top", .spin = 838, .tilt = 0.052};
    top.layer.part.mass = 0.044;
    top.disc.part.mass = 0.032;
    top.driver = {.part = top.driver.part, .tip = Tip::Flat, .friction = friction};
    top.driver.part.mass = 0.01;
    top.driver.modulus = modulus;
    top.position.z() = tipRadius(top.driver) * std::sin(top.tilt);
    return top;
}

Outcome outcomeOf(const Top& top, const Vec3& axis, const Vec3& momentum, const Vec3& turning) {
    return {std::asin(axis.cross(momentum.normalized()).norm()), top.spin - turning.dot(axis)};
}

Outcome onSprings(const Top& top) {
    const MassProperties whole = massProperties(top);
    const double a = tipRadius(top.driver);
    // The bed rocks as a punch on a half-space does: k pi a^4 / 4 = 4/3 E* a^3, with E* = 4/3 E.
    const double stiffness = 64 * *top.driver.modulus * a / (9 * bedSprings);
    std::vector<Vec3> springs;
    for (int i = 0; i < bedSprings; ++i) { // a sunflower, which has an equal area round each
        const double radius = a * std::sqrt((i + 0.5) / bedSprings);
        const double azimuth = pi * (3 - std::sqrt(5)) * i;
        springs.emplace_back(Vec3(radius * std::cos(azimuth), radius * std::sin(azimuth), 0) -
                             whole.center);
    }
    Quat orientation = launchPose(top).orientation;
    Vec3 center = launchPose(top).toWorld(whole.center);
    Vec3 velocity = Vec3::Zero();
    Vec3 momentum = whole.inertia(2, 2) * launchAngularVelocity(top);
    const auto turningAt = [&](const Quat& at) -> Vec3 {
        return at * (at.conjugate() * momentum).cwiseQuotient(whole.inertia.diagonal());
    };
    for (int step = 0; step * bedStep < duration; ++step) {
        const Mat3 rotation = orientation.toRotationMatrix();
        const Vec3 turning = turningAt(orientation);
        velocity.z() -= gravity * bedStep;
        Vec3 push = Vec3::Zero();
        for (const Vec3& spring : springs) {
            const Vec3 arm = rotation * spring;
            if (const double depth = -center.z() - arm.z(); depth > 0) {
                Vec3 slip = velocity + turning.cross(arm);
                const double closing = -std::exchange(slip.z(), 0);
                const double load =
                    stiffness * std::max(0.0, depth + lossFactor / nodRate * closing);
                const Vec3 force =
                    load * (Vec3::UnitZ() - friction * slip / std::max(slip.norm(), creepSpeed));
                push += force;
                momentum += bedStep * arm.cross(force);
            }
        }
        velocity += bedStep * push / whole.mass;
        center += bedStep * velocity;
        const Quat halfWay = turnBy(bedStep / 2 * turningAt(orientation)) * orientation;
        orientation = (turnBy(bedStep * turningAt(halfWay)) * orientation).normalized();
    }
    return outcomeOf(top, orientation * Vec3::UnitZ(), momentum, turningAt(orientation));
}

Outcome inEngine(const Top& top) {
    const Body floor{.id = Id{static_cast<std::uint32_t>(top.id) + 1},
                     .name = "floor",
                     .shape = Plane{},
                     .material = {.friction = friction}};
    const BodySample end =
        Simulation(Scene{.bodies = {floor}, .tops = {top}}).sample(duration).bodies.back();
    return outcomeOf(top, end.pose.orientation * Vec3::UnitZ(), end.angularMomentum,
                     end.angularVelocity);
}

} // namespace
} // namespace polhode::test

int main() {
    using namespace polhode::test;
    constexpr double degrees = 180 / polhode::pi;
    fmt::print("| modulus (MPa) | nod on springs (°) | nod in Polhode (°) | spin lost on springs "
               "(rad/s) | spin lost in Polhode (rad/s) |\n|---|---|---|---|---|\n");
    for (const double megapascals : {2, 5, 15, 30, 100, 2000}) {
        const polhode::Top top = heavyTop(1e6 * megapascals);
        const Outcome bed = onSprings(top);
        const Outcome engine = inEngine(top);
        fmt::print("| {} | {:.2f} | {:.2f} | {:.1f} | {:.1f} |\n", megapascals, degrees * bed.nod,
                   degrees * engine.nod, bed.spinLost, engine.spinLost);
    }
}
