#include "ui/video_analysis/spin/phase_lock.h"

#include "ui/video_analysis/clip.h"

// Each face is taken to be c = S + B exp(-i m a): a still part, and the body's pattern at the angle
// a. With <> for a mean over nearby frames, and E = <exp(i m a)>, least squares gives
//     B = (<c exp(i m a)> - <c> E) / (1 - |E|^2),    S = <c> - B conj(E).
// A frame counts by how far the face has turned since the one before. So a top at rest is held
// against the pattern that it had while it turned, and a disc that never turns has no pattern.

namespace polhode::vision {
namespace {

/// A frame counts fully if it has turned by this angle.
constexpr double fullTravel = 0.5;
/// The pattern is remembered for about this many such frames, as blur and light change it.
constexpr double patternMemory = 24;
/// Keeps the pattern small in a harmonic that has hardly turned, where it is not yet known.
constexpr float patternRidge = 0.02F;
/// What the correlation must gain for an angle that is one radian from the expected one.
constexpr float jumpCost = 0.25F;
/// Frames that are judged together, by the frames before and after them.
constexpr double framesInBlock = 8;
constexpr int blocksEachSide = 3;
/// A harmonic's strength is known only if its phases have spread this well.
constexpr float leastSpread = 0.8F;

struct Pattern {
    Face still;
    Face body;
};

class PatternSums {
public:
    float weight() const { return weight_; }

    void add(const Face& face, double angle, float weight) {
        const Harmonics phases = phasesOf(angle) * weight;
        plain_.add(face, weight);
        turned_.add(face, phases);
        phases_ += phases;
        weight_ += weight;
    }

    void add(const PatternSums& other) {
        plain_.add(other.plain_, 1);
        turned_.add(other.turned_, 1);
        phases_ += other.phases_;
        weight_ += other.weight_;
    }

    void fade(float share) {
        plain_.scale(share);
        turned_.scale(share);
        phases_ *= share;
        weight_ *= share;
    }

    /// For each harmonic, from 0 if it has kept its phase to 1 if it has had all alike.
    HarmonicNumbers spread() const {
        return 1 - (phases_ / std::max(weight_, std::numeric_limits<float>::epsilon())).abs2();
    }

    Pattern solve() const {
        Pattern pattern;
        if (weight_ > 0) {
            const Harmonics mean = phases_ / weight_;
            const Harmonics gain =
                (1 / (weight_ * (1 + patternRidge - mean.abs2()))).cast<std::complex<float>>();
            pattern.body.add(turned_, gain);
            pattern.body.add(plain_, -mean * gain);
            pattern.still.add(plain_, 1 / weight_);
            pattern.still.add(pattern.body, -mean.conjugate());
        }
        return pattern;
    }

private:
    Face plain_;
    Face turned_;
    Harmonics phases_ = Harmonics::Zero();
    float weight_ = 0;
};

/// A face against a pattern, scaled so that its scores are correlations.
struct Comparison {
    Face moving;
    Harmonics cross;

    Comparison(Face face, const Pattern& pattern) : moving(std::move(face)) {
        moving.add(pattern.still, -1);
        const float lengths = std::sqrt(moving.power().sum() * pattern.body.power().sum());
        cross = crossOf(moving, pattern.body) / (lengths + std::numeric_limits<float>::epsilon());
    }

    double angleNear(double expected) const {
        AngleScores scores = scoresOf(cross * phasesOf(expected));
        const AngleScores plain = scores;
        for (int i = 0; i < angleCount; ++i) {
            scores[i] -= jumpCost * static_cast<float>(std::min(i, angleCount - i) * angleStep);
        }
        // The cost chooses among the peaks, and must not move the one that it chose.
        int best = 0;
        scores.maxCoeff(&best);
        const auto at = [&](int i) { return plain[(i + 2 * angleCount) % angleCount]; };
        const int way = at(best + 1) > at(best) ? 1 : -1;
        while (at(best + way) > at(best)) {
            best += way;
        }
        const double offset = (best + vertexOf(at(best - 1), at(best), at(best + 1))) * angleStep;
        return expected + std::remainder(offset, 2 * pi);
    }
};

class PhaseLocker {
public:
    PhaseLocker(const Footage& footage, const std::vector<double>& steps,
                std::vector<double> angles)
        : footage_(&footage), steps_(&steps), angles_(std::move(angles)) {}

    /// The first pass learns the pattern as it goes. Each later one starts from the end of the
    /// last, and so reaches the clip's start with a pattern that is already known.
    void follow() {
        PatternSums sums;
        const int last = footage_->size() - 1;
        for (int k = 0; k <= last; ++k) {
            lock(sums, k, k > 0 ? angles_[k - 1] + turnInto(k) : 0);
        }
        for (int k = last - 1; k >= 0; --k) {
            lock(sums, k, angles_[k + 1] - turnInto(k + 1));
        }
    }

    /// The frames of a block, those round it, and their sums forwards and backwards.
    using BlockVisitor = std::function<void(const FrameRange& block, const FrameRange& around,
                                            const std::array<PatternSums, 2>& sums)>;

    /// A block's own frames are left out of its sums, as they would fit their own noise too. Once
    /// visited, they are not read again.
    void forEachBlock(const BlockVisitor& visit) const {
        const std::vector<FrameRange> blocks = blocksOfTravel();
        std::deque<std::array<PatternSums, 2>> near;
        const auto count = static_cast<int>(blocks.size());
        for (int b = 0, summed = 0; b < count; ++b) {
            const FrameRange window = windowAbout(b, 2 * blocksEachSide + 1, {0, count - 1});
            for (; summed <= window.last; ++summed) {
                near.push_back(sumsOver(blocks[summed]));
            }
            near.erase(near.begin(), near.end() - window.count());
            std::array<PatternSums, 2> others;
            for (int i = window.first; i <= window.last; ++i) {
                if (i != b) {
                    others[0].add(near[i - window.first][0]);
                    others[1].add(near[i - window.first][1]);
                }
            }
            visit(blocks[b], {blocks[window.first].first, blocks[window.last].last}, others);
        }
    }

    PhaseLock judge() const {
        PhaseLock found{angles_};
        forEachBlock([&, b = 0](const FrameRange& block, const FrameRange& around,
                                const std::array<PatternSums, 2>& sums) mutable {
            const Pattern pattern = sums[0].solve();
            const FaceNumbers power = pattern.body.power();
            const float reversal = sums[1].solve().body.power().sum() /
                                   (power.sum() + std::numeric_limits<float>::epsilon());
            judgeBlock(block, pattern, reversal, found);
            if (b++ % blocksEachSide == 0) {
                const HarmonicNumbers levels = (power / footage_->weights.square()).colwise().sum();
                found.strengths.push_back({(around.first + around.last) / 2,
                                           (sums[0].spread() > leastSpread).select(levels, -1)});
            }
        });
        return found;
    }

private:
    double turnInto(int frame) const {
        return (*steps_)[frame] * (footage_->ticks[frame] - footage_->ticks[frame - 1]);
    }

    float travelOf(int frame) const {
        const double step = std::abs((*steps_)[frame]);
        return footage_->seen[frame] ? static_cast<float>(std::min(step / fullTravel, 1.0)) : 0;
    }

    void lock(PatternSums& sums, int frame, double expected) {
        angles_[frame] = expected;
        if (!footage_->seen[frame]) {
            return;
        }
        // A few frames cannot tell the pattern from the still part.
        constexpr float leastWeight = 1;
        constexpr int leastFrames = 4;
        const Face face = footage_->weighted(frame);
        if (++locked_ > leastFrames && sums.weight() >= leastWeight) {
            angles_[frame] = Comparison(face, sums.solve()).angleNear(expected);
        }
        sums.fade(1 - travelOf(frame) / static_cast<float>(patternMemory));
        sums.add(face, angles_[frame], travelOf(frame));
    }

    std::vector<FrameRange> blocksOfTravel() const {
        double total = 0;
        for (int k = 0; k < footage_->size(); ++k) {
            total += travelOf(k);
        }
        const double each = std::min(framesInBlock, total / (2 * blocksEachSide + 1));
        std::vector<FrameRange> blocks{{0, 0}};
        double travel = travelOf(0);
        for (int k = 1; k < footage_->size(); ++k) {
            if (travel > each) {
                blocks.push_back({k, k});
                travel = 0;
            }
            blocks.back().last = k;
            travel += travelOf(k);
        }
        return blocks;
    }

    std::array<PatternSums, 2> sumsOver(const FrameRange& block) const {
        std::array<PatternSums, 2> sums;
        for (int k = block.first; k <= block.last; ++k) {
            const Face face = footage_->weighted(k);
            sums[0].add(face, angles_[k], travelOf(k));
            sums[1].add(face, -angles_[k], travelOf(k));
        }
        return sums;
    }

    void judgeBlock(const FrameRange& block, const Pattern& pattern, float reversal,
                    PhaseLock& found) const {
        for (int k = block.first; k <= block.last; ++k) {
            const Comparison comparison(footage_->weighted(k), pattern);
            found.angles[k] = comparison.angleNear(angles_[k]);
            found.shares.emplace_back((comparison.cross * phasesOf(found.angles[k])).real());
            const float likeness = footage_->seen[k] ? found.shares.back().sum() : 0;
            // Each harmonic stands for itself and its negative.
            const float power = 2 * (comparison.moving.power() / footage_->weights.square()).sum();
            found.fits.push_back({likeness, likeness * std::sqrt(2 * power / bandCount), reversal});
        }
    }

    const Footage* footage_;
    const std::vector<double>* steps_;
    std::vector<double> angles_;
    int locked_ = 0;
};

} // namespace

PhaseLock lockOnPattern(const Footage& footage, const std::vector<double>& steps) {
    PhaseLocker locker(footage, steps, std::vector<double>(footage.size()));
    locker.follow();
    return locker.judge();
}

void removePattern(Footage& footage, const std::vector<double>& steps, const PhaseLock& lock,
                   const std::function<bool(int frame)>& chosen) {
    PhaseLocker(footage, steps, lock.angles)
        .forEachBlock([&](const FrameRange& block, const FrameRange&,
                          const std::array<PatternSums, 2>& sums) {
            Pattern pattern = sums[0].solve();
            pattern.body.weigh(footage.weights.inverse());
            pattern.still.weigh(footage.weights.inverse());
            for (int k = block.first; k <= block.last; ++k) {
                if (footage.seen[k] && chosen(k)) {
                    Face face = footage.faces[k];
                    face.add(pattern.body, -phasesOf(-lock.angles[k]));
                    face.add(pattern.still, -1);
                    footage.faces.set(k, face);
                }
            }
        });
}

} // namespace polhode::vision
