#include "ui/view/trails.h"

#include "ui/document/colors.h"

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr double longestTrailSeconds = 6;
/// Many trails share this many points, and so are shorter.
constexpr double trailPointBudget = 20000;

std::vector<Vec3> pathOf(const Frame& frame, std::size_t index, const Recording& recording,
                         double seconds) {
    const Id id = frame.bodies[index].id;
    std::vector<Vec3> points;
    const std::size_t end = recording.indexAfter(frame.time);
    for (std::size_t k = recording.indexAfter(frame.time - seconds); k < end; ++k) {
        const std::vector<BodySample>& bodies = recording.samples()[k].bodies;
        const bool inPlace = index < bodies.size() && bodies[index].id == id;
        if (const BodySample* body = inPlace ? &bodies[index] : findById(bodies, id)) {
            points.push_back(body->centerOfMass);
        }
    }
    points.push_back(frame.bodies[index].centerOfMass);
    return points;
}

} // namespace

std::vector<Stroke> trailsOf(const Frame& frame, const Recording& recording) {
    const Scene& scene = *frame.scene;
    std::vector<std::size_t> trailed;
    for (std::size_t i = 0; i < frame.bodies.size(); ++i) {
        const Appearance& appearance = i < scene.bodies.size()
                                           ? scene.bodies[i].appearance
                                           : scene.tops[i - scene.bodies.size()].appearance;
        if (appearance.trail) {
            trailed.push_back(i);
        }
    }
    std::vector<Stroke> trails;
    for (const std::size_t index : trailed) {
        const double share = trailPointBudget / static_cast<double>(trailed.size());
        const double seconds = std::min(longestTrailSeconds, share / samplesPerSecond);
        trails.push_back({.points = pathOf(frame, index, recording, seconds),
                          .color = colorOf(scene, frame.bodies[index].id),
                          .fades = true});
    }
    return trails;
}

} // namespace polhode::ui
