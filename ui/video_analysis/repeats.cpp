#include "ui/video_analysis/repeats.h"

#include <algorithm>
#include <numeric>

// After lossy coding a copy is not equal to its original, and a thing at rest changes as little as
// a copy does. So a copy is known only by contrast: the picture moves, stops dead, and moves on,
// time after time. Where too little moves to tell, the rhythm of the rest is carried on.

namespace polhode::vision {
namespace {

/// A frame's change is the RMS over this many of its most changed cells, so a small mark counts.
constexpr int changedCells = 6;
/// Noise and coding stay below this change (levels of 255), and below this share of what the
/// liveliest tenth of the frames show.
constexpr double leastMovingChange = 6;
constexpr double leastShareOfLively = 0.15;
/// Enough for 30 frames a second in a file of 240.
constexpr int mostCopiesInRow = 7;
/// A copy changes by less than this share of what the frames at both ends of its run do.
constexpr double mostChangeOfCopy = 1.0 / 3;
/// Those two have this share of the greatest change nearby. A thing that slows to a turning point,
/// or to a spin that the frame rate holds still, does not stop so suddenly.
constexpr double leastShareBesideCopy = 0.5;
/// Any other frame is surely new if it has this share.
constexpr double leastShareOfNew = 0.7;
/// Fewer runs of copies than this may be chance. The rarest usual rhythm is 24 in 25.
constexpr int leastCopyRuns = 3;
constexpr int mostNewFramesPerRun = 40;
/// A rhythm has a period of up to this many frames, and is broken by at most this share of copies.
constexpr int longestRhythm = 50;
constexpr double mostOffRhythm = 0.2;
/// A longer period must be broken by this share less, or it is only a multiple.
constexpr double rhythmMargin = 0.02;
/// Even exposures are first shown within this many frames of their time: half a frame of rounding,
/// and one of a recorder's jitter.
constexpr double mostShowingDelay = 1.5;
/// Into copies, a thing seems to move by less than this share of its steps just before them.
constexpr double mostStepIntoCopy = 0.5;
/// A thing has moved if its place changes by this (pixels).
constexpr double leastMovingStep = 0.5;

enum class Showing { Unknown, New, Copy };

std::vector<float> samplesUnder(const VideoFrame& frame, const PixelGrid& grid) {
    const std::size_t cells = static_cast<std::size_t>(grid.columns) * grid.rows;
    std::vector<float> samples(3 * cells);
    for (std::size_t plane = 0; plane < 3; ++plane) {
        frame.sample(static_cast<ColourPlane>(plane), grid, &samples[plane * cells]);
    }
    return samples;
}

/// The luma is scaled to the same mean, since a lamp may flicker.
double changeBetween(const std::vector<float>& before, const std::vector<float>& after) {
    const std::ptrdiff_t cells = std::ssize(after) / 3;
    const auto gain =
        static_cast<float>(std::accumulate(before.begin(), before.begin() + cells, 1.0) /
                           std::accumulate(after.begin(), after.begin() + cells, 1.0));
    std::array<double, changedCells> greatest{}; // rising
    for (std::ptrdiff_t i = 0; i < cells; ++i) {
        const double change = square(gain * after[i] - before[i]) +
                              square(after[cells + i] - before[cells + i]) +
                              square(after[2 * cells + i] - before[2 * cells + i]);
        if (change > greatest.front()) {
            greatest.front() = change;
            std::ranges::sort(greatest);
        }
    }
    return std::sqrt(std::accumulate(greatest.begin(), greatest.end(), 0.0) / changedCells);
}

/// The length of the run of copies that follows a frame, which with the frame after the run must
/// change by `least`.
int copiesAfter(const std::vector<double>& changes, int frame, double least) {
    double within = 0;
    for (int count = 1; count <= mostCopiesInRow && frame + count + 1 < std::ssize(changes);
         ++count) {
        within = std::max(within, changes[frame + count]);
        const double beside = std::min(changes[frame], changes[frame + count + 1]);
        if (beside >= least && within < mostChangeOfCopy * beside) {
            return count;
        }
    }
    return 0;
}

/// What each frame's own change says of it. Empty if there are too few copies to believe in.
std::vector<Showing> showingsOf(const std::vector<double>& changes, double leastChange) {
    const auto count = static_cast<int>(changes.size());
    std::vector<Showing> showings(count, Showing::Unknown);
    int runs = 0;
    for (int k = 1; k < count; ++k) {
        const double greatest = std::ranges::max(
            partOf(changes, windowAbout(k, 2 * mostCopiesInRow + 3, {0, count - 1})));
        if (changes[k] >= std::max(leastChange, leastShareOfNew * greatest)) {
            showings[k] = Showing::New;
        }
        if (const int copies =
                copiesAfter(changes, k, std::max(leastChange, leastShareBesideCopy * greatest))) {
            showings[k] = showings[k + copies + 1] = Showing::New;
            std::fill_n(showings.begin() + k + 1, copies, Showing::Copy);
            k += copies;
            ++runs;
        }
    }
    const bool believed = runs >= leastCopyRuns && std::ranges::count(showings, Showing::New) <=
                                                       std::ptrdiff_t{runs} * mostNewFramesPerRun;
    return believed ? showings : std::vector<Showing>();
}

/// The period with which the copies recur, or 0.
int rhythmOf(const std::vector<Showing>& showings) {
    int best = 0;
    double leastOff = mostOffRhythm + rhythmMargin;
    for (int period = 2; period <= longestRhythm; ++period) {
        int kept = 0;
        int broken = 0;
        for (std::size_t k = period; k < showings.size(); ++k) {
            const auto [low, high] = std::minmax(showings[k - period], showings[k]);
            kept += low == Showing::Copy ? 2 : 0;
            broken += low == Showing::New && high == Showing::Copy ? 1 : 0;
        }
        if (kept >= leastCopyRuns && broken < (leastOff - rhythmMargin) * (kept + broken)) {
            best = period;
            leastOff = static_cast<double>(broken) / (kept + broken);
        }
    }
    return best;
}

/// Each unknown frame takes after the one a period before it, or else the one a period later.
void carryRhythm(std::vector<Showing>& showings, int period) {
    for (int way = 0; way < 2; ++way) {
        for (std::size_t k = period; k < showings.size(); ++k) {
            showings[k] = showings[k] == Showing::Unknown ? showings[k - period] : showings[k];
        }
        std::ranges::reverse(showings);
    }
}

/// The least-squares line through the times. The first is left out of the fit, as its exposure may
/// have been shown before the frames that are measured.
std::vector<double> evenedTimes(std::vector<double> times) {
    const auto count = static_cast<double>(times.size() - 1);
    if (count < 2) {
        return times;
    }
    const double middle = (count + 1) / 2;
    const double mean = std::accumulate(times.begin() + 1, times.end(), 0.0) / count;
    double moment = 0;
    for (std::size_t i = 1; i < times.size(); ++i) {
        moment += (static_cast<double>(i) - middle) * (times[i] - mean);
    }
    const double space = 12 * moment / (count * (square(count) - 1));
    for (std::size_t i = 0; i < times.size(); ++i) {
        times[i] = mean + (static_cast<double>(i) - middle) * space;
    }
    return times;
}

Repeats evenIfPossible(std::vector<bool> copies, std::span<const double> times) {
    Repeats repeats{std::move(copies)};
    const std::vector<double> shown = repeats.exposures(times).times;
    const std::vector<double> even = evenedTimes(shown);
    const double allowed =
        mostShowingDelay * (times.back() - times.front()) / static_cast<double>(times.size() - 1);
    repeats.even = std::equal(shown.begin() + 1, shown.end(), even.begin() + 1,
                              [&](double a, double b) { return std::abs(a - b) <= allowed; });
    return repeats;
}

/// The sum of the changes of velocity.
double roughnessOf(const std::vector<Vec2>& places, const Exposures& exposures) {
    const auto velocityTo = [&](std::size_t i) -> Vec2 {
        return (places[exposures.frames[i]] - places[exposures.frames[i - 1]]) /
               (exposures.times[i] - exposures.times[i - 1]);
    };
    double sum = 0;
    for (std::size_t i = 2; i < exposures.frames.size(); ++i) {
        sum += (velocityTo(i) - velocityTo(i - 1)).norm();
    }
    return sum;
}

} // namespace

int Exposures::shownIn(int frame) const {
    return static_cast<int>(std::ranges::upper_bound(frames, frame) - frames.begin()) - 1;
}

std::vector<double> Exposures::resampled(const std::vector<double>& values,
                                         std::span<const double> frameTimes) const {
    const auto count = static_cast<int>(frames.size());
    std::vector<double> all(frameTimes.size(), std::numeric_limits<double>::quiet_NaN());
    for (const FrameRange& stretch :
         stretchesWhere(count, [&](int i) { return !std::isnan(values[i]); })) {
        const int end =
            stretch.last + 1 < count ? frames[stretch.last + 1] : static_cast<int>(all.size());
        for (int k = frames[stretch.first]; k < end; ++k) {
            const FrameRange near = windowAbout(shownIn(k), 3, stretch);
            all[k] = fitMotion(partOf(times, near), partOf(values, near), frameTimes[k]).value;
        }
    }
    return all;
}

Exposures Repeats::exposures(std::span<const double> times) const {
    Exposures found;
    for (int k = 0; k < std::ssize(times); ++k) {
        if (k == 0 || copies.empty() || !copies[k]) {
            found.frames.push_back(k);
            found.times.push_back(times[k]);
        }
    }
    if (even) {
        found.times = evenedTimes(std::move(found.times));
    }
    return found;
}

bool Repeats::agreeWith(const std::function<double(int)>& stepInto) const {
    double intoCopies = 0;
    double before = 0;
    for (int k = 2; k < std::ssize(copies); ++k) {
        if (copies[k] && !copies[k - 1]) {
            const Vec2 steps(stepInto(k - 1), stepInto(k));
            before += steps.hasNaN() ? 0 : steps[0];
            intoCopies += steps.hasNaN() ? 0 : steps[1];
        }
    }
    return !copies.empty() && intoCopies <= mostStepIntoCopy * before;
}

void RepeatFinder::add(const VideoFrame& frame, const PixelGrid& grid) {
    const auto partsOf = [](const PixelGrid& of) {
        return std::array{of.left, of.top, of.columns, of.rows, of.cell};
    };
    if (last_ && partsOf(grid) != partsOf(grid_)) {
        samples_ = samplesUnder(last_, grid);
    }
    std::vector<float> samples = samplesUnder(frame, grid);
    changes_.push_back(last_ ? changeBetween(samples_, samples) : 0);
    last_ = frame;
    grid_ = grid;
    samples_ = std::move(samples);
}

Repeats RepeatFinder::repeats(std::span<const double> times) const {
    if (changes_.empty()) {
        return {};
    }
    std::vector<double> sorted = changes_;
    std::ranges::sort(sorted);
    const double lively = sorted[sorted.size() * 9 / 10];
    std::vector<Showing> showings =
        showingsOf(changes_, std::max(leastMovingChange, leastShareOfLively * lively));
    if (showings.empty()) {
        return {};
    }
    if (const int period = rhythmOf(showings)) {
        carryRhythm(showings, period);
    }
    std::vector<bool> copies(showings.size());
    for (std::size_t k = 1; k < copies.size(); ++k) {
        copies[k] = showings[k] == Showing::Copy;
    }
    return evenIfPossible(std::move(copies), times);
}

Repeats repeatsAlong(const std::vector<Vec2>& places, std::span<const double> times) {
    std::vector<bool> copies(places.size());
    std::vector<double> moved(places.size());
    for (std::size_t k = 1; k < places.size(); ++k) {
        copies[k] = places[k] == places[k - 1];
        moved[k] = (places[k] - places[k - 1]).norm();
    }
    const auto count = static_cast<int>(places.size());
    const auto interrupts = [&](const FrameRange& run) {
        return run.count() <= mostCopiesInRow && run.last + 1 < count &&
               std::min(moved[run.first - 1], moved[run.last + 1]) >= leastMovingStep;
    };
    if (std::ranges::count_if(stretchesWhere(count, [&](int k) -> bool { return copies[k]; }),
                              interrupts) < leastCopyRuns) {
        return {};
    }
    const Repeats dropped{copies};
    const Repeats even = evenIfPossible(std::move(copies), times);
    return roughnessOf(places, even.exposures(times)) <=
                   roughnessOf(places, dropped.exposures(times))
               ? even
               : dropped;
}

} // namespace polhode::vision
