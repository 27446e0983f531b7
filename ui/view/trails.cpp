#include "ui/view/trails.h"

#include "ui/document/colors.h"
#include "ui/view/framing.h"

#include <algorithm>
#include <utility>

namespace polhode::ui {
namespace {

constexpr double longestTrailSeconds = 6;
/// Many trails share this many points, and so are shorter.
constexpr double trailPointBudget = 20000;

constexpr std::size_t mostUnaskedGhosts = 8;
constexpr float ghostTrailOpacity = 0.45F;

// An index counts through a frame's bodies, and on through its soft bodies.
Id trailedId(const Frame& frame, std::size_t index) {
    return index < frame.bodies.size() ? frame.bodies[index].id
                                       : frame.softBodies[index - frame.bodies.size()].id;
}

/// Of the body at `index` in `frame`, over the samples after `from` and up to `to`.
std::vector<Vec3> pathOf(const Frame& frame, std::size_t index, const Recording& recording,
                         double from, double to) {
    const Id id = trailedId(frame, index);
    std::vector<Vec3> points;
    const std::size_t end = recording.indexAfter(to);
    for (std::size_t k = recording.indexAfter(from); k < end; ++k) {
        const std::vector<BodySample>& bodies = recording.samples()[k].bodies;
        const bool inPlace = index < bodies.size() && bodies[index].id == id;
        if (const auto center =
                inPlace ? bodies[index].centerOfMass : centerOfMassIn(recording.samples()[k], id)) {
            points.push_back(*center);
        }
    }
    return points;
}

std::vector<std::size_t> trailedIn(const Frame& frame) {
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
    for (std::size_t i = 0; i < frame.softBodies.size(); ++i) {
        if (scene.softBodies[i].appearance.trail) {
            trailed.push_back(frame.bodies.size() + i);
        }
    }
    return trailed;
}

double trailSeconds(std::size_t trails) {
    const double share = trailPointBudget / static_cast<double>(trails);
    return std::min(longestTrailSeconds, share / samplesPerSecond);
}

} // namespace

std::vector<Stroke> trailsOf(const Frame& frame, const Recording& recording) {
    const std::vector<std::size_t> trailed = trailedIn(frame);
    std::vector<Stroke> trails;
    for (const std::size_t index : trailed) {
        const double from = frame.time - trailSeconds(trailed.size());
        trails.push_back({.points = pathOf(frame, index, recording, from, frame.time),
                          .color = colorOf(*frame.scene, trailedId(frame, index)),
                          .fades = true});
        trails.back().points.push_back(*centerOfMassIn(frame, trailedId(frame, index)));
    }
    return trails;
}

std::vector<Stroke> ghostTrailsOf(const Frame& frame, const Recording& kept) {
    if (kept.samples().empty()) {
        return {};
    }
    std::vector<std::size_t> trailed = trailedIn(frame);
    if (trailed.empty()) {
        for (std::size_t i = 0; i < frame.bodies.size() + frame.softBodies.size() &&
                                trailed.size() < mostUnaskedGhosts;
             ++i) {
            if (i >= frame.bodies.size() || frame.bodies[i].motion == Motion::Dynamic) {
                trailed.push_back(i);
            }
        }
    }
    const double time = std::min(frame.time, kept.samples().back().time);
    std::vector<Stroke> trails;
    for (const std::size_t index : trailed) {
        const double seconds = trailSeconds(2 * trailed.size());
        Stroke trail{.points = pathOf(frame, index, kept, time - seconds, time + seconds),
                     .color = colorOf(*frame.scene, trailedId(frame, index)),
                     .width = 1.5};
        trail.color.setAlphaF(ghostTrailOpacity);
        if (trail.points.size() > 1) {
            trails.push_back(std::move(trail));
        }
    }
    return trails;
}

} // namespace polhode::ui
