#include "ui/video_analysis/spin/alias_clues.h"

namespace polhode::vision {
namespace {

constexpr int aliasesEachWay = 12;
constexpr std::size_t leastClues = 8;
/// Every other alias must miss the clues by this many times as much, in the sum of squares.
constexpr double decisiveRatio = 1.8;

/// A slanting view bends a face by up to a third of this, so aliases must differ by more in skew.
constexpr double leastSkewOfPeriod = 0.12;
/// A sample that misses by more counts as if it missed by this, and the RMS miss must be half of
/// it.
constexpr double largestSkewMiss = 0.1;

/// The blur must explain this share of how the harmonics' strengths change.
constexpr double leastBlurShare = 0.75;
constexpr std::size_t mostBlurClues = 60;
/// The exposures that are tried, as shares of a tick, rise by this factor up to a whole tick.
constexpr double exposureGrowth = 1.03;
constexpr double shortestExposure = 0.01;

struct AliasFit {
    int periods = 0;
    double miss = infinity;
    double factor = 0;
};

/// The best fit, if it is decisive.
std::optional<AliasFit> decisiveFit(const std::function<AliasFit(int periods)>& fitOf) {
    std::vector<AliasFit> fits;
    for (int periods = -aliasesEachWay; periods <= aliasesEachWay; ++periods) {
        fits.push_back(fitOf(periods));
    }
    std::ranges::sort(fits, {}, &AliasFit::miss);
    const bool decisive =
        fits[1].miss > decisiveRatio * fits[0].miss && std::abs(fits[0].periods) < aliasesEachWay;
    return decisive ? std::optional(fits[0]) : std::nullopt;
}

/// Each harmonic's amplitude at some steps.
class BlurClues {
public:
    BlurClues(const std::vector<PatternStrength>& strengths, const StepAt& stepAt) {
        std::vector<std::pair<double, HarmonicNumbers>> read;
        for (const auto& [frame, power] : strengths) {
            if (const std::optional<double> step = stepAt(frame)) {
                read.emplace_back(*step, power);
            }
        }
        const std::size_t count = std::min(read.size(), mostBlurClues);
        steps_.resize(static_cast<Eigen::Index>(count));
        known_.resize(steps_.size(), harmonicCount);
        amplitudes_.resizeLike(known_);
        for (Eigen::Index i = 0; i < steps_.size(); ++i) {
            const auto& [step, power] = read[i * read.size() / count];
            steps_[i] = static_cast<float>(step);
            known_.row(i) = (power >= 0).cast<float>();
            amplitudes_.row(i) = power.max(0).sqrt();
        }
    }

    std::size_t size() const { return steps_.size(); }

    /// An exposure in which the face turns by b leaves |sin(m b / 2) / (m b / 2)| of harmonic m.
    /// Each harmonic's own amplitude is fitted, and counts the more for being finer.
    double missAt(double addedStep, double exposure) const {
        double miss = 0;
        for (int m = 1; m <= harmonicCount; ++m) {
            const Eigen::ArrayXf half =
                ((steps_ + static_cast<float>(addedStep)) * static_cast<float>(m * exposure / 2))
                    .abs() +
                1e-6F;
            const auto sinc = [](double x) { return static_cast<float>(math::sin(x) / x); };
            const Eigen::ArrayXf left = half.unaryExpr(sinc).abs() * known_.col(m - 1);
            const auto seen = amplitudes_.col(m - 1);
            const float scale = (left * seen).sum() / (left.square().sum() + 1e-12F);
            miss += static_cast<float>(m) * (seen - scale * left).square().sum();
        }
        return miss;
    }

private:
    Eigen::ArrayXf steps_;
    Eigen::ArrayXXf known_;
    Eigen::ArrayXXf amplitudes_;
};

} // namespace

std::optional<int> aliasFromSkew(const AliasClues& clues, const StepAt& stepAt, double period) {
    std::vector<std::pair<double, double>> points;
    for (const auto& [frame, skew] : clues.skews) {
        if (const std::optional<double> step = stepAt(frame)) {
            points.emplace_back(*step, skew);
        }
    }
    if (points.size() < leastClues) {
        return std::nullopt;
    }
    const std::optional<AliasFit> best = decisiveFit([&](int periods) {
        double product = 0;
        double squares = std::numeric_limits<double>::min();
        for (const auto& [step, skew] : points) {
            product += (step + periods * period) * skew;
            squares += square(step + periods * period);
        }
        AliasFit fit{periods, 0, product / squares};
        for (const auto& [step, skew] : points) {
            const double miss = std::abs(skew - fit.factor * (step + periods * period));
            fit.miss +=
                square(std::min(miss, largestSkewMiss)) / static_cast<double>(points.size());
        }
        return fit;
    });
    const bool holds = best && std::abs(best->factor) * period >= leastSkewOfPeriod &&
                       best->miss <= square(largestSkewMiss / 2);
    return holds ? std::optional(best->periods) : std::nullopt;
}

std::optional<int> aliasFromBlur(const AliasClues& clues, const StepAt& stepAt, double period) {
    const BlurClues blur(clues.strengths, stepAt);
    if (blur.size() < leastClues) {
        return std::nullopt;
    }
    const double sharp = blur.missAt(0, 0);
    const std::optional<AliasFit> best = decisiveFit([&](int periods) {
        AliasFit fit{periods};
        const auto trials =
            static_cast<int>(-math::log(shortestExposure) / math::log(exposureGrowth));
        for (int i = 0; i <= trials; ++i) {
            const double exposure = math::pow(exposureGrowth, -i);
            if (const double miss = blur.missAt(periods * period, exposure) / sharp;
                miss < fit.miss) {
                fit = {periods, miss, exposure};
            }
        }
        return fit;
    });
    return best && best->miss <= 1 - leastBlurShare ? std::optional(best->periods) : std::nullopt;
}

} // namespace polhode::vision
