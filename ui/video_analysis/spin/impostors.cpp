#include "ui/video_analysis/spin/impostors.h"

namespace polhode::vision {
namespace {

/// A stretch is judged in pieces, between jumps of its step. A jump is above this angle, and this
/// many times the mean change.
constexpr double leastStepJump = 0.25;
constexpr double jumpInChanges = 6;

/// What sways to and fro never gets round, and a lone turn may be chance, so a pattern must come
/// round once, or more often if it is not sharp.
constexpr double sharpLikeness = 0.6;
constexpr double periodsIfSharp = 1;
constexpr double periodsOtherwise = 2;

/// Flicker fits a pattern that turns backwards as well as one that turns forwards.
constexpr double mostReversal = 0.5;

/// Precession is slower than this (rad/s), does not lose this share of its rate, and carries the
/// face round with it on a circle of more than this many radii.
constexpr double fastestPrecession = 50;
constexpr double leastSlowing = 0.15;
constexpr double leastOrbit = 0.02;

std::vector<FrameRange> piecesOf(const FrameRange& stretch, const std::vector<double>& steps,
                                 double period) {
    const auto changeAt = [&](int k) {
        return std::abs(std::remainder(steps[k] - steps[k - 1], period));
    };
    double total = 0;
    for (int k = stretch.first + 1; k <= stretch.last; ++k) {
        total += changeAt(k);
    }
    const double jump = std::max(leastStepJump, jumpInChanges * total / stretch.count());
    std::vector<FrameRange> pieces{{stretch.first, stretch.first}};
    for (int k = stretch.first + 1; k <= stretch.last; ++k) {
        if (changeAt(k) > jump) {
            pieces.push_back({k, k});
        }
        pieces.back().last = k;
    }
    return pieces;
}

/// A piece of a reading, on the alias that is slowest in its middle.
class Piece {
public:
    Piece(const FrameRange& frames, const Readability& found, const Footage& footage)
        : frames_(frames), footage_(&footage), period_(2 * pi / found.symmetry) {
        const int middle = std::max((frames.first + frames.last) / 2, 1);
        const double step = (found.angles[middle] - found.angles[middle - 1]) /
                            (footage.ticks[middle] - footage.ticks[middle - 1]);
        const double excess = std::round(step / period_) * period_;
        for (int k = frames.first; k <= frames.last; ++k) {
            angles_.push_back(found.angles[k] - excess * footage.ticks[k]);
        }
    }

    double periods() const {
        const auto [low, high] = std::ranges::minmax(angles_);
        return (high - low) / period_;
    }

    bool precesses() const {
        const int last = frames_.count() - 1;
        const double start = std::abs(rateOver(0, last / 3));
        const double end = std::abs(rateOver(last - last / 3, last));
        return std::max(start, end) < fastestPrecession && end > (1 - leastSlowing) * start &&
               orbit() > leastOrbit;
    }

    /// The radius of the circle that the centre runs round in step with the pattern. Slow wandering
    /// counts for less in the centre's velocity than in its place.
    double orbit() const {
        std::complex<double> sum;
        double weights = std::numeric_limits<double>::min();
        for (int i = 1; i < frames_.count(); ++i) {
            const Disc& disc = footage_->discs[frames_.first + i];
            const Vec2 moved =
                (disc.centre - footage_->discs[frames_.first + i - 1].centre) / disc.radius;
            const std::complex<double> chord = phasor(angles_[i]) - phasor(angles_[i - 1]);
            const double taper = square(math::sin(pi * i / frames_.count()));
            sum += taper * std::complex(moved.x(), -moved.y()) * std::conj(chord);
            weights += taper * std::norm(chord);
        }
        return std::sqrt(std::norm(sum)) / weights;
    }

private:
    double rateOver(int from, int to) const {
        const double ticks =
            footage_->ticks[frames_.first + to] - footage_->ticks[frames_.first + from];
        return (angles_[to] - angles_[from]) / std::max(ticks, 1.0) * footage_->ticksPerSecond;
    }

    FrameRange frames_;
    const Footage* footage_;
    double period_;
    std::vector<double> angles_;
};

SpinGap verdictOn(const FrameRange& frames, const Readability& found, const Footage& footage,
                  const PhaseLock& lock) {
    const auto usual = [&](float PatternFit::* measure) {
        std::vector<double> values;
        for (const PatternFit& fit : partOf(lock.fits, frames)) {
            values.push_back(fit.*measure);
        }
        return medianOf(std::move(values));
    };
    const Piece piece(frames, found, footage);
    const bool sharp = usual(&PatternFit::likeness) >= sharpLikeness;
    if (piece.periods() < (sharp ? periodsIfSharp : periodsOtherwise) ||
        usual(&PatternFit::reversal) > mostReversal) {
        return SpinGap::NoPattern;
    }
    return piece.precesses() ? SpinGap::Precession : SpinGap::None;
}

} // namespace

void rejectImpostors(Readability& found, const Footage& footage, const PhaseLock& lock,
                     const std::vector<double>& steps) {
    const auto isRead = [&](int k) { return found.gaps[k] == SpinGap::None; };
    for (const FrameRange& stretch : stretchesWhere(footage.size(), isRead)) {
        for (const FrameRange& piece : piecesOf(stretch, steps, 2 * pi / found.symmetry)) {
            std::fill_n(found.gaps.begin() + piece.first, piece.count(),
                        verdictOn(piece, found, footage, lock));
        }
    }
}

} // namespace polhode::vision
