#include "physics/run/battle/rounds.h"

#include "physics/core/error.h"
#include "physics/core/random.h"
#include "physics/dynamics/step/compile.h"
#include "physics/dynamics/step/edits.h"
#include "physics/dynamics/step/survey.h"
#include "physics/run/battle/set_down.h"
#include "physics/run/battle/stadium_limits.h"
#include "physics/run/battle/welded.h"
#include "physics/run/simulation/simulation.h"
#include "physics/scene/rigid_thing.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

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
    for (const auto& [part, base] : stackOf(top)) {
        const double radius = radiusOf(*part);
        for (const double z : {base, base + heightOf(*part)}) {
            const Vec3 middle = stadium.pose.toLocal(pose.toWorld({0, 0, z}));
            reach = std::max(reach, middle.head<2>().norm() + radius);
        }
    }
    return reach;
}

bool staysInPlay(const Body& stadium, const StadiumLimits& limits, const Top& written,
                 const Top& drawn) {
    if (const auto rim = limits.rim()) {
        return reachFromAxis(stadium, drawn) <= std::max(*rim, reachFromAxis(stadium, written));
    }
    const auto isOver = [&](const Top& top) {
        return limits.holds(stadium, stadium.pose,
                            launchPose(top).toWorld(massProperties(top).center));
    };
    // One that rose by more than any slope would give has been set down on a wall.
    const Vec3 shift = drawn.position - written.position;
    return (isOver(drawn) || !isOver(written)) &&
           shift.z() <= shift.head<2>().norm() + heightOf(drawn) / 2;
}

/// The groups that are scattered as one rigid body. Each is a top, and then whatever is welded to
/// it.
std::vector<std::vector<Id>> launchesOf(const Scene& scene) {
    const auto isFree = [&](Id id) {
        const std::optional<RigidThing> thing = findRigidThing(scene, id);
        return thing && thing->hasMotion && thing->start.motion == Motion::Dynamic;
    };
    std::vector<std::vector<Id>> launches;
    std::set<Id> taken;
    for (const Top& top : scene.tops) {
        std::vector<Id> group = weldedGroupOf(scene, top.id);
        if (!taken.contains(top.id) && std::ranges::all_of(group, isFree)) {
            taken.insert(group.begin(), group.end());
            launches.push_back(std::move(group));
        }
    }
    return launches;
}

/// Whether nothing has been scattered out of the stadium, or into anything.
bool launchesFit(const Scene& written, std::span<const std::vector<Id>> launches,
                 const Scene& drawn) {
    const Body& stadium = *findById(written.bodies, written.match->stadium);
    const StadiumLimits limits(stadium);
    for (std::size_t i = 0; i < drawn.tops.size(); ++i) {
        if (!staysInPlay(stadium, limits, written.tops[i], drawn.tops[i])) {
            return false;
        }
    }
    const Model model = compile(std::make_shared<const Scene>(drawn));
    const auto isLaunched = [&](int body) {
        return std::ranges::any_of(launches, [&](const std::vector<Id>& group) {
            return std::ranges::count(group, model.bodies.idOf(body)) > 0;
        });
    };
    return std::ranges::none_of(overlapsIn(model, startingState(model)), [&](const Overlap& pair) {
        return isLaunched(pair.bodyA) || isLaunched(pair.bodyB);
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
    const std::vector<std::vector<Id>> launches = launchesOf(scene);
    for (const std::vector<Id>& group : launches) {
        scatterMotion(scene, random, *findById(launched.tops, group.front()));
    }
    for (int drawsLeft = 2 * placementDraws;; --drawsLeft) {
        const double share = std::min(static_cast<double>(drawsLeft) / placementDraws, 1.0);
        Scene drawn = launched;
        for (const std::vector<Id>& group : launches) {
            scatterPlace(scene, share, random, *findById(drawn.tops, group.front()));
            carryWelded(scene, group, drawn);
        }
        if (drawsLeft == 0 || launchesFit(scene, launches, drawn)) {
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
