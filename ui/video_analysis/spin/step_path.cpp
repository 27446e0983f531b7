#include "ui/video_analysis/spin/step_path.h"

#include <numeric>

namespace polhode::vision {
namespace {

/// Glare and shade change slowly, so most of a sliding mean is taken away. The rest is left, as it
/// is all that there is of a face that seems to stand still.
constexpr double slidingSeconds = 0.25;
constexpr int leastSlidingFrames = 9;
constexpr float slidingShare = 0.8F;

/// A longer lag tells near steps apart more sharply.
constexpr std::array<int, 3> comparedLags{1, 2, 3};
/// What a change of one radian in the step costs, beside a correlation of 1 at each lag.
constexpr float changeCost = 1.5F;

/// A step of less than `slowSteps` of the grid is found more finely, over this lag.
constexpr int slowLag = 24;
constexpr int slowSteps = 2;

/// The faces in order, each without what does not turn, and of unit length.
class TurningParts {
public:
    TurningParts(const Footage& footage, int window)
        : footage_(&footage), window_(std::min(window, footage.size())) {}

    Face next() {
        const int first = std::clamp(frame_ - window_ / 2, 0, footage_->size() - window_);
        for (; until_ < first + window_; ++until_) {
            include(until_, 1);
        }
        for (; from_ < first; ++from_) {
            include(from_, -1);
        }
        Face face = footage_->weighted(frame_);
        if (footage_->seen[frame_++]) {
            face.add(sum_, -slidingShare / count_);
            face.scale(1 / std::sqrt(face.power().sum() + std::numeric_limits<float>::min()));
        }
        return face;
    }

private:
    void include(int frame, float sign) {
        sum_.add(footage_->weighted(frame), sign);
        count_ += footage_->seen[frame] ? sign : 0;
    }

    const Footage* footage_;
    int window_;
    int frame_ = 0;
    int from_ = 0;
    int until_ = 0;
    Face sum_;
    float count_ = 0;
};

int signedStep(int index) {
    return index < angleCount / 2 ? index : index - angleCount;
}

double slowStepOf(const AngleScores& scores, double ticks) {
    int best = 0;
    for (int i = -slowLag * (slowSteps + 1); i <= slowLag * (slowSteps + 1); ++i) {
        best = scores[i & (angleCount - 1)] > scores[best & (angleCount - 1)] ? i : best;
    }
    return best * angleStep / ticks;
}

using Origins = std::array<std::uint16_t, angleCount>;

/// Gives each step the best total that can reach it, and returns where each came from. Two laps
/// each way carry a total right round the circle.
Origins spreadTotals(AngleScores& totals) {
    constexpr auto cost = static_cast<float>(changeCost * angleStep);
    Origins origins;
    std::iota(origins.begin(), origins.end(), 0);
    for (const int way : {1, angleCount - 1}) {
        for (int lap = 0, from = 0; lap < 2 * angleCount; ++lap) {
            const int to = (from + way) % angleCount;
            if (totals[from] - cost > totals[to]) {
                totals[to] = totals[from] - cost;
                origins[to] = origins[from];
            }
            from = to;
        }
    }
    return origins;
}

} // namespace

/// Viterbi's method.
std::vector<double> guessSteps(const Footage& footage) {
    const double window = std::min<double>(slidingSeconds * footage.ticksPerSecond, footage.size());
    TurningParts parts(footage, std::max(static_cast<int>(window), leastSlidingFrames));
    std::deque<Face> recent;
    std::deque<Origins> origins;
    std::vector<double> slow;
    AngleScores totals = AngleScores::Zero();
    for (int k = 0; k < footage.size(); ++k) {
        recent.push_front(parts.next());
        origins.push_back(spreadTotals(totals));
        for (const int lag : comparedLags) {
            if (lag > k) {
                break;
            }
            const AngleScores scores = scoresOf(crossOf(recent[0], recent[lag]));
            const double ticks = footage.ticks[k] - footage.ticks[k - lag];
            for (int i = 0; i < angleCount; ++i) {
                totals[i] +=
                    scores[static_cast<std::int64_t>(signedStep(i) * ticks) & (angleCount - 1)];
            }
        }
        totals -= totals.maxCoeff();
        if (k >= slowLag) {
            slow.push_back(slowStepOf(scoresOf(crossOf(recent[0], recent[slowLag])),
                                      footage.ticks[k] - footage.ticks[k - slowLag]));
            recent.pop_back();
        }
    }
    int index = 0;
    totals.maxCoeff(&index);
    std::vector<double> steps(footage.size());
    for (int k = footage.size() - 1; k >= 0; --k) {
        steps[k] = signedStep(index) * angleStep;
        if (std::abs(signedStep(index)) <= slowSteps && !slow.empty()) {
            const double fine =
                slow[std::clamp(k - slowLag / 2, 0, static_cast<int>(slow.size()) - 1)];
            steps[k] = std::abs(fine - steps[k]) <= slowSteps * angleStep ? fine : steps[k];
        }
        index = origins[k][index];
    }
    return steps;
}

} // namespace polhode::vision
