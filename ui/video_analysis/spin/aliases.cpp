#include "ui/video_analysis/spin/aliases.h"

#include "ui/video_analysis/spin/footage.h"

// Here a step is the angle that is turned in a tick. Aliases differ by a period in each step.

namespace polhode::vision {
namespace {

/// The frames at the end of a stretch that give its step, and how that changes.
constexpr int endFrames = 61;
/// Two stretches are tied if the steps that they lead to agree within this share of the period,
/// and change by less than `mostChangeInGap` of it.
constexpr double tieTolerance = 0.15;
constexpr double mostChangeInGap = 0.4;

/// A top is at rest if it stays within this angle for this time (s), and for these frames.
constexpr double restAngle = 0.05;
constexpr double restSeconds = 0.25;
constexpr int leastRestFrames = 4;
/// In that time, a spin that only passes an alias of rest must have turned this many times as far.
constexpr double restMargin = 4;
/// A thing whose steps all stay below this share of the period may well speed up or turn back.
constexpr double slowShare = 0.125;
/// A spin changes one way throughout if its ends differ by this share of its whole range.
constexpr double oneWayShare = 0.8;

class AliasResolver {
public:
    AliasResolver(SpinReading& reading, const std::vector<double>& times, const AliasClues& clues)
        : reading_(&reading), clues_(&clues), period_(2 * pi / reading.symmetry),
          ticksPerSecond_(aliasSpacing(reading, times) / period_),
          ticks_(ticksOf(partOf(times, reading.range()))) {
        for (const SpinFrame& frame : reading.frames) {
            angles_.push_back(frame.angle);
        }
    }

    void resolve() {
        const std::vector<Chain> chains = tiedChains();
        if (chains.empty()) {
            return;
        }
        const Chain& longest = *std::ranges::max_element(
            chains, {}, [](const Chain& chain) { return spanOf(chain).count(); });
        std::optional<double> origin;
        for (const Chain& chain : chains) {
            const AliasBasis basis = chooseAlias(chain);
            if (&chain == &longest) {
                reading_->basis = basis;
            }
            const bool known = &chain == &longest || basis != AliasBasis::Slowest;
            if (known && !origin) {
                origin = angles_[chain.front().first];
            }
            for (int k = chain.front().first; k <= chain.back().last; ++k) {
                SpinFrame& frame = reading_->frames[k];
                frame.angle = angles_[k] - origin.value_or(0);
                frame.gap = known || frame.gap != SpinGap::None ? frame.gap : SpinGap::AliasUnknown;
            }
        }
    }

private:
    using Chain = std::vector<FrameRange>;

    static FrameRange spanOf(const Chain& chain) {
        return {chain.front().first, chain.back().last};
    }

    LocalMotion motionAt(int frame, const FrameRange& stretch, int count) const {
        const FrameRange window = windowAbout(frame, count, stretch);
        return fitMotion(partOf(ticks_, window), partOf(angles_, window), ticks_[frame]);
    }

    void addPeriods(const FrameRange& frames, double count) {
        for (int k = frames.first; k <= frames.last; ++k) {
            angles_[k] += count * period_ * (ticks_[k] - ticks_[frames.first]);
        }
    }

    /// Puts a stretch on the alias of the one before it, if the gap allows.
    bool tie(const FrameRange& before, const FrameRange& after) {
        const LocalMotion from = motionAt(before.last, before, endFrames);
        const LocalMotion to = motionAt(after.first, after, endFrames);
        const double gap = ticks_[after.first] - ticks_[before.last];
        const double change = gap * (before.count() > after.count() ? from : to).acceleration;
        const double periods = (from.rate + change - to.rate) / period_;
        if (std::abs(periods - std::round(periods)) > tieTolerance ||
            std::abs(change) > mostChangeInGap * period_) {
            return false;
        }
        addPeriods(after, std::round(periods));
        const double turned = gap * (from.rate + to.rate + std::round(periods) * period_) / 2;
        const double missed = angles_[before.last] + turned - angles_[after.first];
        for (int k = after.first; k <= after.last; ++k) {
            angles_[k] += std::round(missed / period_) * period_;
        }
        return true;
    }

    std::vector<Chain> tiedChains() {
        std::vector<Chain> chains;
        for (const FrameRange& stretch : stretchesRead(*reading_)) {
            if (chains.empty() || !tie(chains.back().back(), stretch)) {
                chains.emplace_back();
            }
            chains.back().push_back(stretch);
        }
        return chains;
    }

    int restFrames() const {
        const double frames =
            std::min(restSeconds * ticksPerSecond_, static_cast<double>(ticks_.size()));
        return std::max(leastRestFrames, static_cast<int>(frames));
    }

    /// A spin that passes through an alias of rest seems to stop too, but not for as long as the
    /// change of spin before it says.
    bool restsAt(int end, const FrameRange& stretch, double periods, double meanChange) const {
        const int way = end == stretch.last ? -1 : 1;
        double low = infinity;
        double high = -infinity;
        int count = 0;
        for (; count < stretch.count(); ++count) {
            const int k = end + way * count;
            const double angle = angles_[k] + periods * period_ * ticks_[k];
            low = std::min(low, angle);
            high = std::max(high, angle);
            if (high - low > restAngle) {
                break;
            }
        }
        const double passing = meanChange * square(count) / 8;
        return count >= restFrames() && passing > restMargin * restAngle;
    }

    AliasBasis chooseAlias(const Chain& chain) {
        const FrameRange span = spanOf(chain);
        const SpinEnds ends{motionAt(span.first, chain.front(), 2 * restFrames()).rate,
                            motionAt(span.last, chain.back(), 2 * restFrames()).rate};
        double low = infinity;
        double high = -infinity;
        for (const FrameRange& stretch : chain) {
            for (int k = stretch.first; k <= stretch.last; k += leastRestFrames) {
                const double step = motionAt(k, stretch, restFrames()).rate;
                low = std::min(low, step);
                high = std::max(high, step);
            }
        }
        const double meanChange = (high - low) / span.count();
        const double byEnd = -std::round(ends.end / period_);
        const double byStart = -std::round(ends.start / period_);
        for (const auto& [frame, stretch, periods] :
             {std::tuple(span.last, chain.back(), byEnd), {span.first, chain.front(), byStart}}) {
            if (restsAt(frame, stretch, periods, meanChange)) {
                addPeriods(span, periods);
                return AliasBasis::Rest;
            }
        }
        const auto stepAt = [&](int frame) -> std::optional<double> {
            const auto stretch = std::ranges::find_if(
                chain, [&](const FrameRange& each) { return each.holds(frame); });
            return stretch == chain.end()
                       ? std::nullopt
                       : std::optional(motionAt(frame, *stretch, restFrames()).rate +
                                       byEnd * period_);
        };
        if (const std::optional<int> periods = aliasFromSkew(*clues_, stepAt, period_)) {
            addPeriods(span, byEnd + *periods);
            return AliasBasis::Skew;
        }
        if (const std::optional<int> periods = aliasFromBlur(*clues_, stepAt, period_)) {
            addPeriods(span, byEnd + *periods);
            return AliasBasis::Blur;
        }
        // Only a spin that changes one way throughout is taken for a free top's.
        const SpinEnds slowest = ends + byEnd * period_;
        const bool oneWay = std::abs(ends.end - ends.start) > oneWayShare * (high - low);
        const bool slow =
            std::max(std::abs(slowest.start), std::abs(slowest.end)) < slowShare * period_;
        const bool faster = oneWay && !slow && !slowest.isCoasting(period_);
        addPeriods(span, byEnd + (faster ? std::copysign(1, ends.start - ends.end) : 0));
        return AliasBasis::Slowest;
    }

    SpinReading* reading_;
    const AliasClues* clues_;
    double period_;
    double ticksPerSecond_;
    std::vector<double> ticks_;
    std::vector<double> angles_;
};

} // namespace

void resolveAliases(SpinReading& reading, const std::vector<double>& times,
                    const AliasClues& clues) {
    AliasResolver(reading, times, clues).resolve();
}

} // namespace polhode::vision
