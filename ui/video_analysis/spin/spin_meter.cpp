#include "ui/video_analysis/spin/spin_meter.h"

#include "physics/core/error.h"
#include "ui/video_analysis/spin/aliases.h"
#include "ui/video_analysis/spin/disc_follower.h"
#include "ui/video_analysis/spin/impostors.h"
#include "ui/video_analysis/spin/step_path.h"

#include <fmt/format.h>

// The clip is decoded once, and only the harmonics of each face are kept. From those come the skew
// of the shutter, a guess at each step, a lock on the pattern that turns, a judgement of where that
// can be believed, and last the alias.

namespace polhode::vision {
namespace {

/// There is no second attempt if the first reads this share of the frames that show the disc.
constexpr double enoughRead = 0.95;
/// How quickly the usual brightness follows the light, as a share in each frame.
constexpr float brightnessMemory = 0.05F;
/// Copies are told in cells of this share of the radius, which average away much of the noise.
constexpr double repeatCellShare = 0.05;

Footage filmFaces(VideoReader& video, const SpinRequest& request, const FrameProgress& progress,
                  RepeatFinder& finder) {
    Footage footage{.abandon = request.abandon};
    DiscFollower follower(video.frame(request.frames.first), request.disc);
    std::optional<float> usual;
    const auto cell = static_cast<int>(std::ceil(repeatCellShare * request.disc.radius));
    for (int k = request.frames.first; k <= request.frames.last; ++k) {
        const VideoFrame frame = video.frame(k);
        const Disc& last = follower.disc();
        finder.add(frame, gridAround(last.centre, last.shape().rowwise().norm(), cell));
        const std::optional<Patch> patch = follower.follow(frame);
        Face face;
        if (patch) {
            // A lamp that flickers scales the whole face.
            float brightness = 0;
            face = faceOf(*patch, follower.disc(), brightness);
            usual = std::lerp(usual.value_or(brightness), brightness, brightnessMemory);
            face.scale(*usual / brightness);
        }
        footage.faces.add(face);
        footage.seen.push_back(patch.has_value());
        footage.discs.push_back(follower.disc());
        if (progress && !progress(k)) {
            break;
        }
    }
    return footage;
}

struct Attempt {
    std::vector<double> steps;
    PhaseLock lock;
    Readability found;
    std::vector<SkewSample> skews;

    explicit Attempt(const Footage& footage, std::vector<SkewSample> removed = {})
        : steps(guessSteps(footage)), lock(lockOnPattern(footage, steps)),
          found(judgeReadability(footage, lock, steps)), skews(std::move(removed)) {
        rejectImpostors(found, footage, lock, steps);
    }

    double framesRead() const {
        return static_cast<double>(std::ranges::count(found.gaps, SpinGap::None));
    }

    double totalLikeness() const {
        double total = 0;
        for (std::size_t k = 0; k < found.gaps.size(); ++k) {
            total += found.gaps[k] == SpinGap::None ? lock.fits[k].likeness : 0;
        }
        return total;
    }
};

/// A skew is found from a few frames, so it is believed only if the whole clip then fits better.
Attempt unskewedIfBetter(Footage& footage, const Attempt& plain) {
    std::vector<SkewSample> skews = removeSkew(footage);
    if (skews.empty()) {
        return plain;
    }
    const Attempt unskewed(footage, std::move(skews));
    footage.correction = {};
    footage.prepare();
    return unskewed.totalLikeness() > plain.totalLikeness() ? unskewed : plain;
}

/// If little is read, something may have outweighed the marks. That is then taken out, with all
/// that changes slowly, for a second try.
Attempt bestAttempt(Footage& footage) {
    footage.prepare();
    const Attempt plain(footage);
    Attempt first = unskewedIfBetter(footage, plain);
    const auto seen = static_cast<double>(std::ranges::count(footage.seen, true));
    if (first.framesRead() >= enoughRead * seen) {
        return first;
    }
    removePattern(footage, plain.steps, plain.lock,
                  [&](int k) { return plain.found.gaps[k] != SpinGap::None; });
    footage.removeSlowPart();
    footage.prepare();
    Attempt second = unskewedIfBetter(footage, Attempt(footage));
    second.lock.strengths.clear(); // the filter has changed them, so they tell nothing of blur
    return second.framesRead() > first.framesRead() + (1 - enoughRead) * seen ? second : first;
}

SpinReading readFootage(Footage footage, const std::vector<double>& times) {
    SpinReading reading{0, std::vector<SpinFrame>(footage.size())};
    footage.ticks = ticksOf(times);
    footage.ticksPerSecond = aliasSpacing(reading, times) / (2 * pi);

    Attempt best = bestAttempt(footage);
    explainGaps(best.found.gaps);
    reading.symmetry = best.found.symmetry;
    for (int k = 0; k < footage.size(); ++k) {
        reading.frames[k] = {footage.discs[k], best.found.angles[k], best.found.gaps[k]};
    }
    resolveAliases(reading, times, {best.skews, best.lock.strengths});
    return reading;
}

/// How far the face is from the one before, in levels of 255.
double faceChange(const Footage& footage, int frame) {
    Face change = footage.faces[frame];
    change.add(footage.faces[frame - 1], -1);
    return std::sqrt(change.power().mean());
}

/// Fills in a reading, with the exposures at the times that its repeats give.
SpinReading readExposures(const Footage& footage, SpinReading whole,
                          std::span<const double> times) {
    const Exposures exposures = whole.repeats.exposures(times);
    Footage exposed{.abandon = footage.abandon};
    for (const int frame : exposures.frames) {
        exposed.faces.add(footage.faces[frame]);
        exposed.seen.push_back(footage.seen[frame]);
        exposed.discs.push_back(footage.discs[frame]);
    }
    return withCopies(readFootage(std::move(exposed), exposures.times), std::move(whole),
                      exposures);
}

/// Even repeats may also stand for frames that were dropped evenly. The times that are wrong make
/// the turning jerk, so less is read by them.
SpinReading readRepeating(const Footage& footage, SpinReading whole,
                          std::span<const double> times) {
    const auto readIn = [](const SpinReading& reading) {
        return static_cast<double>(
            std::ranges::count(reading.frames, SpinGap::None, &SpinFrame::gap));
    };
    const auto seen = static_cast<double>(std::ranges::count(footage.seen, true));
    SpinReading best = readExposures(footage, whole, times);
    if (whole.repeats.even && readIn(best) < enoughRead * seen) {
        whole.repeats.even = false;
        SpinReading second = readExposures(footage, std::move(whole), times);
        if (readIn(second) > readIn(best) + (1 - enoughRead) * seen) {
            best = std::move(second);
        }
    }
    for (SpinFrame& frame : best.frames) {
        const bool jerks = frame.gap == SpinGap::NoPattern || frame.gap == SpinGap::Blurred;
        frame.gap = jerks && !best.repeats.even ? SpinGap::Repeats : frame.gap;
    }
    return best;
}

} // namespace

SpinReading measureSpin(VideoReader& video, const SpinRequest& request,
                        const std::vector<double>& times, const FrameProgress& progress) {
    requireInVideo(video, request.frames, request.disc.centre);
    const double radius = request.disc.radius;
    const int largest = std::max(video.width(), video.height()) / 2;
    if (const bool fits = radius >= leastDiscRadius && radius <= largest; !fits) {
        throw InputError(video.file().string(),
                         fmt::format("the disc's radius must be from {} to {} pixels",
                                     leastDiscRadius, largest));
    }
    RepeatFinder finder;
    Footage footage = filmFaces(video, request, progress, finder);
    SpinReading reading{request.frames.first, std::vector<SpinFrame>(footage.size())};
    const std::span<const double> seconds = partOf(times, reading.range());
    reading.repeats = finder.repeats(seconds);
    if (reading.repeats.agreeWith([&](int k) { return faceChange(footage, k); })) {
        return readRepeating(footage, std::move(reading), seconds);
    }
    reading = readFootage(std::move(footage), {seconds.begin(), seconds.end()});
    reading.firstFrame = request.frames.first;
    return reading;
}

} // namespace polhode::vision
