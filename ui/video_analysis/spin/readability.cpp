#include "ui/video_analysis/spin/readability.h"

namespace polhode::vision {
namespace {

/// A frame is judged by the medians over this many frames round it.
constexpr int judgedFrames = 15;
/// A pattern is clear above this likeness and this contrast, in levels of 255. Compression leaves
/// patterns that are fainter. It is believed if its angle's jitter is below a share of the period.
constexpr double clearLikeness = 0.45;
constexpr double clearContrast = 0.8;
constexpr double mostJitter = 0.04;
/// A faint pattern, such as a small dot in changing light, is believed only if its jitter is a
/// small share of the width of its correlation's peak. Noise peaks anywhere within that width.
constexpr double faintLikeness = 0.2;
constexpr double faintContrast = 0.5;
constexpr double mostFaintJitter = 0.25;
/// Jitter is measured from the frames this near.
constexpr int jitterReach = 3;
/// A single frame is left out if it fits less than this share as well as those round it, or strays
/// by both this many times their jitter and `mostJitter`.
constexpr double leastShareOfLikeness = 0.3;
constexpr double strayJitters = 5;
constexpr int leastReadFrames = 8;

/// The face has a symmetry if the multiples of it hold this share of the likeness.
constexpr float symmetricShare = 0.88F;
/// It has none if the other harmonics add this much likeness in four frames out of five.
constexpr double leastBreak = 0.02;

double medianAbout(const std::vector<double>& values, int frame, const FrameRange& range) {
    const std::span<const double> part = partOf(values, windowAbout(frame, judgedFrames, range));
    return medianOf({part.begin(), part.end()});
}

/// Whether the harmonics that are no multiples of n fit all along, as they do if a small mark
/// breaks the symmetry. That counts only if the guessed steps have kept to one alias.
bool breaksSymmetry(const PhaseLock& lock, const std::vector<bool>& fits,
                    const std::vector<double>& steps, int n) {
    std::vector<double> others;
    for (std::size_t k = 1; k < fits.size(); ++k) {
        if (std::abs(std::remainder(steps[k] - steps[k - 1], 2 * pi)) > pi / n) {
            return false;
        }
        if (fits[k]) {
            others.push_back(lock.shares[k].sum() -
                             lock.shares[k](Eigen::seq(n - 1, harmonicCount - 1, n)).sum());
        }
    }
    const auto low = others.begin() + std::ssize(others) / 5;
    std::ranges::nth_element(others, low);
    return low != others.end() && *low > leastBreak;
}

int symmetryOf(const PhaseLock& lock, const std::vector<bool>& fits,
               const std::vector<double>& steps) {
    HarmonicNumbers shares = HarmonicNumbers::Zero();
    for (std::size_t k = 0; k < fits.size(); ++k) {
        shares += lock.shares[k] * (fits[k] ? 1.0F : 0.0F);
    }
    for (int n = harmonicCount; n > 1; --n) {
        if (shares(Eigen::seq(n - 1, harmonicCount - 1, n)).sum() > symmetricShare * shares.sum() &&
            !breaksSymmetry(lock, fits, steps, n)) {
            return n;
        }
    }
    return 1;
}

/// The guessed steps are smooth but for jumps by the period. Unwrapped, they sum to a guide, from
/// which the lock's angles then differ little.
struct Unwrapped {
    std::vector<double> guide{0};
    std::vector<double> departures;

    Unwrapped(const Footage& footage, const std::vector<double>& angles,
              const std::vector<double>& guesses, double period)
        : departures{angles.front()} {
        double step = std::remainder(guesses.front(), period);
        double usual = angles.front(); // lags, so that one bad angle cannot lead the rest astray
        for (int k = 1; k < footage.size(); ++k) {
            step += std::remainder(guesses[k] - step, period);
            guide.push_back(guide.back() + step * (footage.ticks[k] - footage.ticks[k - 1]));
            departures.push_back(usual + std::remainder(angles[k] - guide.back() - usual, period));
            usual = std::lerp(usual, departures.back(), 0.5);
        }
    }

    /// How far a frame lies from the median of its neighbours.
    double jitterAt(int frame, const FrameRange& range) const {
        const FrameRange window = windowAbout(frame, 2 * jitterReach + 1, range);
        std::vector<double> others;
        for (int k = window.first; k <= window.last; ++k) {
            if (k != frame || window.count() == 1) {
                others.push_back(departures[k]);
            }
        }
        std::ranges::sort(others);
        const double median = (others[(others.size() - 1) / 2] + others[others.size() / 2]) / 2;
        return std::abs(departures[frame] - median);
    }
};

/// In radians: one over the RMS harmonic.
double peakWidthOf(const HarmonicNumbers& shares) {
    const HarmonicNumbers positive = shares.max(std::numeric_limits<float>::min());
    return std::sqrt(positive.sum() /
                     (positive * HarmonicNumbers::LinSpaced(1, harmonicCount).square()).sum());
}

enum class Clarity { None, Faint, Clear };

std::vector<Clarity> clarityOf(const Footage& footage, const PhaseLock& lock) {
    std::vector<double> likeness;
    std::vector<double> contrast;
    for (const PatternFit& fit : lock.fits) {
        likeness.push_back(fit.likeness);
        contrast.push_back(fit.contrast);
    }
    std::vector<Clarity> clarity(footage.size());
    for (const FrameRange& seen :
         stretchesWhere(footage.size(), [&](int k) { return footage.seen[k]; })) {
        for (int k = seen.first; k <= seen.last; ++k) {
            const double usual = medianAbout(likeness, k, seen);
            const double strength = medianAbout(contrast, k, seen);
            if (likeness[k] >= leastShareOfLikeness * usual && usual >= faintLikeness &&
                strength >= faintContrast) {
                clarity[k] = usual >= clearLikeness && strength >= clearContrast ? Clarity::Clear
                                                                                 : Clarity::Faint;
            }
        }
    }
    return clarity;
}

} // namespace

void explainGaps(std::vector<SpinGap>& gaps) {
    const auto count = static_cast<int>(gaps.size());
    for (const FrameRange& stretch :
         stretchesWhere(count, [&](int k) { return gaps[k] == SpinGap::NoPattern; })) {
        const SpinGap before = stretch.first > 0 ? gaps[stretch.first - 1] : SpinGap::NoPattern;
        const SpinGap after =
            stretch.last + 1 < count ? gaps[stretch.last + 1] : SpinGap::NoPattern;
        if (before == SpinGap::None || after == SpinGap::None) {
            const bool covered = stretch.count() < judgedFrames &&
                                 (before == SpinGap::Hidden || after == SpinGap::Hidden);
            std::fill_n(gaps.begin() + stretch.first, stretch.count(),
                        covered ? SpinGap::Hidden : SpinGap::Blurred);
        }
    }
}

Readability judgeReadability(const Footage& footage, const PhaseLock& lock,
                             const std::vector<double>& guessedSteps) {
    const int count = footage.size();
    const std::vector<Clarity> clarity = clarityOf(footage, lock);
    std::vector<bool> fits(count);
    for (int k = 0; k < count; ++k) {
        fits[k] = clarity[k] != Clarity::None;
    }
    Readability found{symmetryOf(lock, fits, guessedSteps)};
    const double period = 2 * pi / found.symmetry;
    const Unwrapped unwrapped(footage, lock.angles, guessedSteps, period);
    std::ranges::transform(unwrapped.guide, unwrapped.departures, std::back_inserter(found.angles),
                           std::plus());

    std::vector<double> jitter(count);
    for (const FrameRange& stretch : stretchesWhere(count, [&](int k) { return fits[k]; })) {
        for (int k = stretch.first; k <= stretch.last; ++k) {
            jitter[k] = unwrapped.jitterAt(k, stretch);
        }
        for (int k = stretch.first; k <= stretch.last; ++k) {
            const double usual = medianAbout(jitter, k, stretch);
            const double allowed = clarity[k] == Clarity::Clear
                                       ? mostJitter * period
                                       : mostFaintJitter * peakWidthOf(lock.shares[k]);
            fits[k] = usual <= allowed &&
                      jitter[k] <= std::max(strayJitters * usual, mostJitter * period);
        }
    }

    for (int k = 0; k < count; ++k) {
        found.gaps.push_back(footage.seen[k] ? SpinGap::NoPattern : SpinGap::Hidden);
    }
    for (const FrameRange& stretch : stretchesWhere(count, [&](int k) { return fits[k]; })) {
        if (stretch.count() >= leastReadFrames) {
            std::fill_n(found.gaps.begin() + stretch.first, stretch.count(), SpinGap::None);
        }
    }
    return found;
}

} // namespace polhode::vision
