#include "ui/view/overlays/trails.h"

#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/things.h"
#include "ui/document/colors.h"

#include <algorithm>
#include <utility>

namespace polhode::ui {
namespace {

constexpr double longestTrailSeconds = 6;
/// Many trails share this many points, and so are shorter.
constexpr double trailPointBudget = 20000;

constexpr std::size_t mostUnaskedGhosts = 8;
constexpr float ghostTrailOpacity = 0.45F;

/// Over the samples after `from` and up to `to`.
std::vector<Vec3> pathOf(Id id, const Recording& recording, double from, double to) {
    std::vector<Vec3> points;
    const std::size_t end = recording.indexAfter(to);
    for (std::size_t k = recording.indexAfter(from); k < end; ++k) {
        if (const auto center = centerOfMassIn(recording.samples()[k], id)) {
            points.push_back(*center);
        }
    }
    return points;
}

std::vector<Id> trailedIn(const Frame& frame) {
    std::vector<Id> trailed;
    forEachThing(*frame.scene, [&]<class Thing>(const Thing& thing) {
        if constexpr (SolidThing<Thing>) {
            if (thing.appearance.trail) {
                trailed.push_back(thing.id);
            }
        }
    });
    return trailed;
}

double trailSeconds(std::size_t trails) {
    const double share = trailPointBudget / static_cast<double>(trails);
    return std::min(longestTrailSeconds, share / samplesPerSecond);
}

} // namespace

std::vector<Stroke> trailsOf(const Frame& frame, const Recording& recording) {
    const std::vector<Id> trailed = trailedIn(frame);
    std::vector<Stroke> trails;
    for (const Id id : trailed) {
        const double from = frame.time - trailSeconds(trailed.size());
        trails.push_back({.points = pathOf(id, recording, from, frame.time),
                          .color = colorOf(*frame.scene, id),
                          .fades = true});
        trails.back().points.push_back(*centerOfMassIn(frame, id));
    }
    return trails;
}

std::vector<Stroke> ghostTrailsOf(const Frame& frame, const Recording& kept) {
    if (kept.samples().empty()) {
        return {};
    }
    std::vector<Id> trailed = trailedIn(frame);
    if (trailed.empty()) {
        for (const Id id : idsIn(*frame.scene)) {
            const auto whole =
                trailed.size() < mostUnaskedGhosts ? wholeOf(frame, id) : std::nullopt;
            if (whole && whole->motion == Motion::Dynamic) {
                trailed.push_back(id);
            }
        }
    }
    const double time = std::min(frame.time, kept.samples().back().time);
    std::vector<Stroke> trails;
    for (const Id id : trailed) {
        const double seconds = trailSeconds(2 * trailed.size());
        Stroke trail{.points = pathOf(id, kept, time - seconds, time + seconds),
                     .color = colorOf(*frame.scene, id),
                     .width = 1.5};
        trail.color.setAlphaF(ghostTrailOpacity);
        if (trail.points.size() > 1) {
            trails.push_back(std::move(trail));
        }
    }
    return trails;
}

} // namespace polhode::ui
