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
constexpr double ghostTrailOpacity = 0.6;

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

std::vector<Id> trailedIn(const Frame& frame, bool comparing) {
    std::vector<Id> trailed;
    forEachThing(*frame.scene, [&]<class Thing>(const Thing& thing) {
        if constexpr (SolidThing<Thing>) {
            if (thing.appearance.trail) {
                trailed.push_back(thing.id);
            }
        }
    });
    if (trailed.empty() && comparing) {
        for (const Id id : idsIn(*frame.scene)) {
            const auto whole =
                trailed.size() < mostUnaskedGhosts ? wholeOf(frame, id) : std::nullopt;
            if (whole && whole->motion == Motion::Dynamic) {
                trailed.push_back(id);
            }
        }
    }
    return trailed;
}

double trailSeconds(std::size_t trails) {
    const double share = trailPointBudget / static_cast<double>(std::max<std::size_t>(trails, 1));
    return std::min(longestTrailSeconds, share / samplesPerSecond);
}

} // namespace

std::vector<Stroke> trailsOf(const Frame& frame, const Recording& recording,
                             std::span<const KeptRun> kept) {
    const std::vector<Id> trailed = trailedIn(frame, !kept.empty());
    // A kept trail reaches both ways in time.
    const double seconds = trailSeconds(trailed.size() * (1 + 2 * kept.size()));
    std::vector<Stroke> trails;
    for (const KeptRun& run : kept) {
        const double time = std::min(frame.time, run.recording.samples().back().time);
        for (const Id id : trailed) {
            Stroke trail{.points = pathOf(id, run.recording, time - seconds, time + seconds),
                         .color = withOpacity(run.color, ghostTrailOpacity),
                         .width = 1.5};
            if (trail.points.size() > 1) {
                trails.push_back(std::move(trail));
            }
        }
    }
    for (const Id id : trailed) {
        trails.push_back({.points = pathOf(id, recording, frame.time - seconds, frame.time),
                          .color = colorOf(*frame.scene, id),
                          .fades = kept.empty()});
        trails.back().points.push_back(*centerOfMassIn(frame, id));
    }
    return trails;
}

} // namespace polhode::ui
