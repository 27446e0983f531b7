#include "ui/view/overlays/strobes.h"

#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/instrument/readings.h"
#include "physics/scene/things.h"
#include "ui/document/colors.h"
#include "ui/drawing/markers.h"

#include <cmath>

namespace polhode::ui {

namespace {

constexpr double strobeOpacity = 0.3;
constexpr double strobeDotPixels = 3;

/// A flash this near to a sample, or to the time on show, is at it (s).
constexpr double sameFlashSeconds = 1e-9;

Flash flashIn(const Frame& sample, const Anchor& anchor) {
    return {sample.time, wholeOf(sample, anchor.body)->pose, placeOf(sample, anchor)};
}

Flash flashBetween(const Frame& before, const Frame& after, const Anchor& anchor, double time) {
    const BodySample from = *wholeOf(before, anchor.body);
    const BodySample to = *wholeOf(after, anchor.body);
    const double span = after.time - before.time;
    const double s = (time - before.time) / span;
    const Vec3 center = from.centerOfMass +
                        s * s * (3 - 2 * s) * (to.centerOfMass - from.centerOfMass) +
                        s * (1 - s) * span * ((1 - s) * from.velocity - s * to.velocity);
    const Quat turn = slerp(from.pose.orientation, to.pose.orientation, s);
    const Pose pose{center - turn * from.pose.toLocal(from.centerOfMass), turn};
    return {time, pose, pose.toWorld(from.pose.toLocal(placeOf(before, anchor)))};
}

} // namespace

std::vector<Flash> flashesOf(const Instrument& strobe, const Recording& recording, double time) {
    const std::deque<Frame>& samples = recording.samples();
    const auto holdsSubject = [&](std::size_t index) {
        return index < samples.size() && wholeOf(samples[index], strobe.a.body).has_value();
    };
    std::vector<Flash> flashes;
    const auto last = static_cast<std::int64_t>((time + sameFlashSeconds) / strobe.interval);
    for (std::int64_t k = std::max<std::int64_t>(0, last + 1 - strobe.images); k <= last; ++k) {
        const double at = static_cast<double>(k) * strobe.interval;
        const std::size_t next = recording.indexAfter(at + sameFlashSeconds);
        if (next == 0 || !holdsSubject(next - 1)) {
            continue;
        }
        const Frame& before = samples[next - 1];
        if (at - before.time < sameFlashSeconds) {
            flashes.push_back(flashIn(before, strobe.a));
        } else if (holdsSubject(next) &&
                   (samples[next].time - before.time) * samplesPerSecond < 1.5) {
            flashes.push_back(flashBetween(before, samples[next], strobe.a, at));
        }
    }
    return flashes;
}

void StrobeStage::addImages(DrawList& list, const Frame& frame, const Recording& recording,
                            const Camera& camera, const ViewTheme& theme) {
    if (std::exchange(scene_, frame.scene) != frame.scene) {
        subjects_.clear();
    }
    for (const Instrument& strobe : scene_->instruments) {
        if (!strobe.is(InstrumentType::Strobe)) {
            continue;
        }
        const Id body = strobe.a.body;
        const QColor color = colorOf(*scene_, body);
        const auto [entry, isNew] = subjects_.try_emplace(body);
        auto& [alone, stage] = entry->second;
        if (isNew) {
            Scene own = extractThings(*scene_, {&body, 1});
            appearanceOf(own, body)->color = Color{color.red(), color.green(), color.blue()};
            alone = placedFrame(std::make_shared<const Scene>(std::move(own)));
        }
        for (const Flash& flash : flashesOf(strobe, recording, frame.time)) {
            // A soft body leaves only the dots.
            const bool isCovered = frame.time - flash.time < sameFlashSeconds;
            if (const std::size_t first = list.solids.size(); !alone.bodies.empty() && !isCovered) {
                alone.bodies.front().pose = flash.pose;
                stage.addSolids(list, alone, camera, theme, {}, {});
                for (Solid& solid : std::span(list.solids).subspan(first)) {
                    solid.color = withOpacity(solid.color, strobeOpacity);
                }
            }
            list.strokes.push_back(
                squareMarker(flash.point, strobeDotPixels, color.darker(), camera));
        }
    }
}

} // namespace polhode::ui
