#include "physics/run/channels.h"
#include "physics/run/moving_axes.h"
#include "physics/scene/lesson.h"

namespace polhode {

namespace {

/// More curves than these on one chart cannot be told apart.
constexpr std::size_t maxDefaultSubjects = 4;
constexpr std::size_t maxDefaultComponents = 6;

/// Tops and soft bodies come first, since they are what one came to see.
std::vector<Id> firstMovingBodies(const Scene& scene) {
    std::vector<Id> ids;
    ids.reserve(scene.tops.size() + scene.softBodies.size() + scene.bodies.size());
    for (const Top& top : scene.tops) {
        ids.push_back(top.id);
    }
    for (const SoftBody& body : scene.softBodies) {
        ids.push_back(body.id);
    }
    for (const Body& body : scene.bodies) {
        if (body.isDynamic()) {
            ids.push_back(body.id);
        }
    }
    ids.resize(std::min(ids.size(), maxDefaultSubjects));
    return ids;
}

/// The signed rate about the one axis that it can turn about, or else the rate about any.
std::string spinChannelOf(const Scene& scene, Id id, const std::array<bool, 3>& moving) {
    const Body* body = findById(scene.bodies, id);
    if (scene.world.planar || body == nullptr) {
        return "spin";
    }
    // One that is set spinning about its own axis is a top in all but name.
    constexpr double nearAxisCosine = 0.7;
    const Vec3 turning = body->rigidbody->angularVelocity.normalized();
    if (std::abs(turning.dot(body->pose.orientation * Vec3::UnitZ())) > nearAxisCosine) {
        return "spin";
    }
    if (moving[0] && moving[1]) {
        return "angular_speed";
    }
    return moving[1] ? "angular_velocity.x" : "angular_velocity.y";
}

ChartSettings velocityChart(const Scene& scene, std::span<const Id> subjects,
                            const std::array<bool, 3>& moving) {
    std::vector<std::string> quantities;
    for (int axis = 0; axis < 3; ++axis) {
        if (moving[axis]) {
            quantities.push_back(std::string("velocity.") + "xyz"[axis]);
        }
    }
    if (quantities.empty()) {
        quantities = {"velocity.x"};
    }
    ChartSettings chart{"Velocity"};
    if (subjects.size() * quantities.size() > maxDefaultComponents ||
        std::ranges::any_of(subjects, [&](Id id) { return findById(scene.tops, id) != nullptr; })) {
        chart.title = "Speed";
        quantities = {"speed"};
    }
    for (const Id id : subjects) {
        for (const std::string& quantity : quantities) {
            chart.channels.push_back({id, quantity});
        }
    }
    return chart;
}

} // namespace

std::vector<ChartSettings> chartsOf(const Scene& scene, std::span<const Id> selection) {
    if (!scene.view.charts.empty()) {
        return scene.view.charts;
    }
    std::vector<Id> subjects;
    for (const Id id : selection) {
        if (subjects.size() < 2 * maxDefaultSubjects && hasMotion(scene, id)) {
            subjects.push_back(id);
        }
    }
    if (subjects.empty()) {
        subjects = firstMovingBodies(scene);
    }
    const auto isSoft = [&](Id id) { return findById(scene.softBodies, id) != nullptr; };
    const bool allSoft = !subjects.empty() && std::ranges::all_of(subjects, isSoft);
    const std::array<bool, 3> moving = movingAxes(scene);
    std::vector<ChartSettings> charts{
        {allSoft ? "Height" : "Spin"}, velocityChart(scene, subjects, moving), {"Energy"}};
    for (const Id id : subjects) {
        if (allSoft || !isSoft(id)) {
            charts[0].channels.push_back(
                {id, allSoft ? "center_of_mass.z" : spinChannelOf(scene, id, moving)});
        }
        charts[2].channels.push_back({id, "energy.total"});
    }
    for (const Meter& meter :
         std::span(scene.meters)
             .first(std::min<std::size_t>(scene.meters.size(), maxDefaultSubjects))) {
        charts.push_back({meter.name, {{meter.id, "value"}}});
    }
    for (ChartSettings& chart : charts) {
        std::erase_if(chart.channels,
                      [&](const Channel& each) { return isChannelHidden(scene, each); });
    }
    return charts;
}

} // namespace polhode
