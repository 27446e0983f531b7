#include "physics/run/battle/rounds.h"

#include "physics/core/error.h"
#include "physics/core/random.h"
#include "physics/dynamics/step/compile.h"
#include "physics/dynamics/step/edits.h"
#include "physics/dynamics/step/survey.h"
#include "physics/geometry/bowl_surface.h"
#include "physics/run/battle/set_down.h"
#include "physics/run/simulation/simulation.h"

#include <fmt/format.h>

#include <algorithm>

namespace polhode {
namespace {

/// Launch positions that do not fit are redrawn this many times at full scatter, and then as many
/// times again with the scatter shrinking to zero.
constexpr int placementDraws = 32;

Vec3 drawHorizontal(Random& random, double deviation, const World& world) {
    const double x = deviation * random.normal();
    const double y = deviation * random.normal();
    return {x, world.planar ? 0 : y, 0};
}

/// Rotates the launch, including its spin, about the top's origin. The top keeps its
/// representation: a quaternion, or tilt and lean.
void turnLaunch(Top& top, const Quat& turn) {
    if (top.angularVelocity) {
        top.angularVelocity = turn * *top.angularVelocity;
    }
    if (top.orientation) {
        top.orientation = (turn * *top.orientation).normalized();
        return;
    }
    const Vec3 axis = turn * (launchPose(top).orientation * Vec3::UnitZ());
    top.tilt = tiltOf(axis);
    top.lean = leanOf(axis);
}

void scatterMotion(const Scene& scene, Random& random, Top& top) {
    const Scatter& scatter = scene.match->scatter;
    const double factor = std::max(1 + scatter.spin * random.normal(), 0.0);
    top.spin *= factor;
    if (top.angularVelocity) {
        *top.angularVelocity *= factor;
    }
    top.velocity += drawHorizontal(random, scatter.velocity, scene.world);
}

/// The top stays as high above the surface as it was written, and never below it.
void scatterPlace(const Scene& scene, double share, Random& random, Top& top) {
    const Scatter& scatter = scene.match->scatter;
    const double height = std::max(top.position.z() - setDown(scene, top).z(), 0.0);
    top.position += drawHorizontal(random, share * scatter.position, scene.world);
    const Vec3 tipping = drawHorizontal(random, share * scatter.tilt, scene.world);
    if (tipping != Vec3::Zero()) {
        turnLaunch(top, turnBy(Vec3::UnitZ().cross(tipping)));
    }
    top.position.z() = setDown(scene, top).z() + height;
}

/// A bound on how far any part of a top is from the stadium's axis.
double reachFromAxis(const Body& stadium, const Top& top) {
    const Pose pose = launchPose(top);
    double reach = 0;
    double base = 0;
    for (const TopPart* part : {&top.driver.part, &top.disc.part, &top.layer.part}) {
        for (const double z : {base, base + part->height}) {
            const Vec3 middle = stadium.pose.toLocal(pose.toWorld({0, 0, z}));
            reach = std::max(reach, middle.head<2>().norm() + part->radius);
        }
        base += part->height;
    }
    return reach;
}

/// Whether no top has been scattered over the rim, or into anything.
bool launchesFit(const Scene& written, const Scene& drawn) {
    const Body& stadium = *findById(written.bodies, written.match->stadium);
    const double rim = BowlSurface(std::get<Bowl>(stadium.shape)).radius();
    for (std::size_t i = 0; i < drawn.tops.size(); ++i) {
        if (reachFromAxis(stadium, drawn.tops[i]) >
            std::max(rim, reachFromAxis(stadium, written.tops[i]))) {
            return false;
        }
    }
    const Model model = compile(std::make_shared<const Scene>(drawn));
    return std::ranges::none_of(overlapsIn(model, startingState(model)), [&](const Overlap& pair) {
        return model.bodies[pair.bodyA].isTop || model.bodies[pair.bodyB].isTop;
    });
}

} // namespace

void requireMatch(const Scene& scene) {
    if (!scene.match) {
        throw InputError("match", "missing: rounds need a match, which names the stadium");
    }
}

Scene sceneOfRound(const Scene& scene, int round) {
    if (round == 0) {
        return scene;
    }
    requireMatch(scene);
    Random random{scene.world.seed, round};
    Scene launched = scene;
    launched.world.seed = static_cast<std::int64_t>(random.bits() >> 1U);
    const auto isFree = [](const Top& top) { return top.motion == Motion::Dynamic; };
    for (Top& top : launched.tops) {
        if (isFree(top)) {
            scatterMotion(scene, random, top);
        }
    }
    for (int drawsLeft = 2 * placementDraws;; --drawsLeft) {
        const double share = std::min(static_cast<double>(drawsLeft) / placementDraws, 1.0);
        Scene drawn = launched;
        for (Top& top : drawn.tops) {
            if (isFree(top)) {
                scatterPlace(scene, share, random, top);
            }
        }
        if (drawsLeft == 0 || launchesFit(scene, drawn)) {
            return drawn;
        }
    }
}

std::optional<Verdict> playRound(const Scene& scene, int round, const std::stop_token& stop) {
    requireMatch(scene);
    try {
        Simulation simulation(sceneOfRound(scene, round));
        while (!simulation.standing().verdict && !stop.stop_requested()) {
            simulation.step();
        }
        return simulation.standing().verdict;
    } catch (const DivergenceError& error) {
        throw DivergenceError(fmt::format("round {}: {}", round, error.what()));
    }
}

std::string_view wordFor(Finish finish) {
    if (finish == Finish::Draw) {
        return "draw";
    }
    return finish == Finish::Over ? "over" : "spin";
}

int pointsFor(const Match& match, Finish finish) {
    if (finish == Finish::Draw) {
        return 0;
    }
    return finish == Finish::Over ? match.points.over : match.points.spin;
}

} // namespace polhode
