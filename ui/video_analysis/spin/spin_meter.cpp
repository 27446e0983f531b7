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

Footage filmFaces(VideoReader& video, const SpinRequest& request, const FrameProgress& progress) {
    Footage footage{.abandon = request.abandon};
    DiscFollower follower(video.frame(request.frames.first), request.disc);
    std::optional<float> usual;
    for (int k = request.frames.first; k <= request.frames.last; ++k) {
        const std::optional<Patch> patch = follower.follow(video.frame(k));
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
    Footage footage = filmFaces(video, request, progress);
    SpinReading reading{request.frames.first, std::vector<SpinFrame>(footage.size())};
    footage.ticks = ticksOf(partOf(times, reading.range()));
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

} // namespace polhode::vision
