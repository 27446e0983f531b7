#include "ui/video/model/video_work.h"

#include "physics/scene/things.h"
#include "ui/video_analysis/point/point_tracker.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace polhode::ui {
namespace {

/// Velocity and acceleration are those of a parabola through the marks within this time (s) either
/// side, and at least so many. Differences of differences need more of them.
constexpr std::array<double, 3> halfWindowSeconds{0, 0.02, 0.05};
constexpr std::array<int, 3> leastWindowFrames{1, 3, 5};

struct MotionKind {
    const char* prefix;
    const char* quantity;
    Dimension dimension;
    const char* pixelUnit;
};

constexpr std::array<MotionKind, 3> motionKinds{
    {{"", "position.", Dimension::Length, " (px)"},
     {"v", "velocity.", Dimension::Speed, " (px/s)"},
     {"a", "acceleration.", Dimension::Acceleration, " (px/s²)"}}};

std::optional<Channel> channelIfAny(const Scene& scene, Id body, const std::string& quantity) {
    const Channel channel{body, quantity};
    return quantityOf(scene, channel) != nullptr ? std::optional(channel) : std::nullopt;
}

void startStretch(Measurement& curve) {
    if (!curve.data.empty()) {
        curve.gaps.push_back(curve.data.size());
    }
}

/// The derivative of this order. It is never taken across a gap.
Measurement motionOf(const VideoWork& work, const TrackedPoint& point,
                     const std::vector<double>& times, int axis, int order) {
    const vision::PictureAxes axes = work.axes();
    vision::PointTrack track(times.size());
    for (const auto& [frame, mark] : point.marks) {
        track[frame] = mark.place;
    }
    vision::undoRepeats(track, times);
    std::vector<double> values(times.size());
    std::ranges::transform(track, values.begin(), [&](const std::optional<Vec2>& place) {
        return place ? axes.toWorld(*place)[axis] : 0;
    });
    const double rate = (work.frameCount - 1) / std::max(times.back() - times.front(), 1e-9);
    constexpr double mostHalfWindow = 100;
    const int count = std::max(
        leastWindowFrames[order],
        1 + 2 * static_cast<int>(std::min(halfWindowSeconds[order] * rate, mostHalfWindow)));
    Measurement curve;
    const auto isMarked = [&](int k) { return work.trim.holds(k) && point.marks.contains(k); };
    for (const vision::FrameRange& stretch : vision::stretchesWhere(work.frameCount, isMarked)) {
        if (stretch.count() <= order) {
            continue;
        }
        startStretch(curve);
        for (int k = stretch.first; k <= stretch.last; ++k) {
            const vision::FrameRange window = windowAbout(k, count, stretch);
            const vision::LocalMotion motion =
                vision::fitMotion(partOf(times, window), partOf(values, window), times[k]);
            curve.data.add(times[k],
                           std::array{motion.value, motion.rate, motion.acceleration}[order]);
        }
    }
    return curve;
}

/// Only the first point is taken to be the body.
void addMotion(const VideoWork& work, const TrackedPoint& point, const std::vector<double>& times,
               const Scene& scene, int order, std::vector<Measurement>& all) {
    const MotionKind& kind = motionKinds[order];
    for (const int axis : {0, 1}) {
        const char letter = axis == 0 ? 'x' : work.side == CameraSide::Side ? 'z' : 'y';
        Measurement curve = motionOf(work, point, times, axis, order);
        curve.name = point.name + ' ' + kind.prefix + letter;
        if (!work.hasScale()) {
            curve.name += kind.pixelUnit;
        } else {
            curve.dimension = kind.dimension;
            if (&point == &work.points.front()) {
                curve.channel = channelIfAny(scene, work.body, std::string(kind.quantity) + letter);
            }
        }
        all.push_back(std::move(curve));
    }
}

} // namespace

std::vector<vision::FrameRange> TrackedPoint::losses() const {
    return vision::stretchesWhere(followedTo + 1, [&](int frame) {
        return !marks.empty() && frame > marks.begin()->first && !marks.contains(frame);
    });
}

bool VideoWork::hasScale() const {
    return stick && stick->length && stick->ends[0] != stick->ends[1];
}

vision::PictureAxes VideoWork::axes() const {
    return {origin, turn,
            hasScale() ? *stick->length / (stick->ends[1] - stick->ends[0]).norm() : 1};
}

const vision::SpinFrame* VideoWork::spinAt(int frame) const {
    return spin && spin->range().holds(frame) ? &spin->frames[frame - spin->firstFrame] : nullptr;
}

std::vector<Measurement> measurementsOf(const VideoWork& work, const std::vector<double>& times,
                                        const std::vector<double>& spins, const Scene& scene) {
    std::vector<Measurement> all;
    for (const TrackedPoint& point : work.points) {
        for (const int order : {2, 1, 0}) {
            if (work.charted[order]) {
                addMotion(work, point, times, scene, order, all);
            }
        }
    }
    if (work.spin) {
        Measurement& curve =
            all.emplace_back(Measurement{QCoreApplication::translate("Video", "%1 spin")
                                             .arg(QFileInfo(work.file).completeBaseName()),
                                         {},
                                         Dimension::AngularSpeed,
                                         channelIfAny(scene, work.body, "spin")});
        const int first = work.spin->firstFrame;
        const auto isRead = [&](int k) {
            return !std::isnan(spins[k]) && work.trim.holds(first + k);
        };
        for (const vision::FrameRange& stretch :
             vision::stretchesWhere(work.spin->range().count(), isRead)) {
            startStretch(curve);
            for (int k = stretch.first; k <= stretch.last; ++k) {
                curve.data.add(times[first + k], spins[k]);
            }
        }
    }
    std::erase_if(all, [](const Measurement& curve) { return curve.data.empty(); });
    return all;
}

} // namespace polhode::ui
