#include "ui/video_analysis/spin/rolling_shutter.h"

#include "ui/video_analysis/clip.h"

#include <map>

namespace polhode::vision {
namespace {

/// The skews that are tried. Beyond 1, the face folds over.
constexpr double skewStep = 0.06;
constexpr int skewsEachWay = 18;
constexpr int skewCount = 2 * skewsEachWay + 1;
using SkewScores = Eigen::Array<float, skewCount, 1>;

/// The skew is found from runs of this many frames, at these lags. There are about `usualSamples`
/// of them, no further apart than `widestSampling` frames.
constexpr int runFrames = 8;
constexpr int mostSkewLag = 3;
constexpr int usualSamples = 16;
constexpr int widestSampling = 240;
/// What a step of skew costs between samples, and for being there at all, beside a correlation.
constexpr float skewChangeCost = 0.01F;
constexpr float skewCost = 0.0005F;
/// The mean gain of correlation that shows a skew.
constexpr float leastSkewGain = 0.04F;

/// If a ring is seen as f(a) = g(a - w sin a), the harmonics of g are
///     G_m = mean of f(a) exp(-i m (a - w sin a)) (1 - w cos a).
/// That takes real parts to real parts, and imaginary ones to imaginary ones.
class Unskewer {
public:
    /// `sideways` is for rows that run up the picture, as in a video that its tag turns.
    Face operator()(const Face& face, double skew, bool sideways) {
        Face turned;
        turned.add(face, phasesOf(sideways ? pi / 2 : 0));
        for (int band = 0; band < bandCount; ++band) {
            const auto& [real, imaginary] = matricesFor(skew * radiusOfBand(band));
            using Row = Eigen::Matrix<float, harmonicCount, 1>;
            turned.real.row(band) = Row(real.lazyProduct(Row(turned.real.row(band))));
            turned.imaginary.row(band) =
                Row(imaginary.lazyProduct(Row(turned.imaginary.row(band))));
        }
        Face back;
        back.add(turned, phasesOf(sideways ? -pi / 2 : 0));
        return back;
    }

private:
    using Matrix = Eigen::Matrix<float, harmonicCount, harmonicCount>;

    const std::array<Matrix, 2>& matricesFor(double warp) {
        constexpr double resolution = 0.01;
        constexpr int samples = 4 * harmonicCount;
        const auto [entry, isNew] = matrices_.try_emplace(std::lround(warp / resolution));
        auto& [real, imaginary] = entry->second;
        if (isNew) {
            real = imaginary = Matrix::Zero();
            const double w = static_cast<double>(entry->first) * resolution;
            for (int i = 0; i < samples; ++i) {
                const double a = 2 * pi * i / samples;
                const Harmonics seen = phasesOf(a);
                const Harmonics wanted = phasesOf(a - w * math::sin(a)) *
                                         static_cast<float>(2 * (1 - w * math::cos(a)) / samples);
                real += wanted.real().matrix().lazyProduct(seen.real().matrix().transpose());
                imaginary += wanted.imag().matrix().lazyProduct(seen.imag().matrix().transpose());
            }
        }
        return entry->second;
    }

    std::map<long, std::array<Matrix, 2>> matrices_;
};

/// The mean correlation of each face with those just before it, at the best steady step.
float steadinessOf(const std::vector<Face>& run) {
    AngleScores total = AngleScores::Zero();
    float power = std::numeric_limits<float>::epsilon();
    for (const Face& face : run) {
        power += face.power().sum() / runFrames;
    }
    for (int lag = 1; lag <= mostSkewLag; ++lag) {
        Harmonics cross = Harmonics::Zero();
        for (int k = lag; k < runFrames; ++k) {
            cross += crossOf(run[k], run[k - lag]) / static_cast<float>(runFrames - lag);
        }
        const AngleScores scores = scoresOf(cross);
        for (int i = 0; i < angleCount; ++i) {
            total[i] += scores[i * lag % angleCount];
        }
    }
    return total.maxCoeff() / (mostSkewLag * power);
}

/// What each skew gains over none.
SkewScores gainsAt(const Footage& footage, int frame, bool sideways, Unskewer& unskew) {
    const FrameRange all{0, footage.size() - 1};
    const FrameRange around = windowAbout(frame, 6 * runFrames, all);
    Face still;
    for (int k = around.first; k <= around.last; ++k) {
        still.add(footage.faces[k], 1 / static_cast<float>(around.count()));
    }
    SkewScores scores;
    std::vector<Face> run(runFrames);
    for (int i = 0; i < skewCount; ++i) {
        for (int k = 0; k < runFrames; ++k) {
            Face face = footage.faces[windowAbout(frame, runFrames, all).first + k];
            face.add(still, -1);
            run[k] = unskew(face, (i - skewsEachWay) * skewStep, sideways);
            run[k].weigh(footage.weights);
        }
        scores[i] = steadinessOf(run);
    }
    return scores - scores[skewsEachWay];
}

struct SkewPath {
    std::vector<SkewSample> samples;
    float gain = 0;
};

/// Viterbi's method. Where the face seems to stand still, any skew fits, and the path goes across.
SkewPath bestSkews(const std::vector<int>& frames, const std::vector<SkewScores>& gains) {
    const SkewScores indices = SkewScores::LinSpaced(0, skewCount - 1);
    const auto costFrom = [&](int index) -> SkewScores {
        return (indices - static_cast<float>(index)).abs();
    };
    std::vector<SkewScores> totals;
    for (const SkewScores& gain : gains) {
        SkewScores total = gain - skewCost * costFrom(skewsEachWay);
        for (int i = 0; i < skewCount && !totals.empty(); ++i) {
            total[i] += (totals.back() - skewChangeCost * costFrom(i).square()).maxCoeff();
        }
        totals.push_back(total);
    }
    SkewPath path{std::vector<SkewSample>(frames.size())};
    int index = 0;
    totals.back().maxCoeff(&index);
    for (auto k = std::ssize(frames) - 1; k >= 0; --k) {
        if (k + 1 < std::ssize(frames)) {
            (totals[k] - skewChangeCost * costFrom(index).square()).eval().maxCoeff(&index);
        }
        const SkewScores& gain = gains[k];
        const double fine = index > 0 && index + 1 < skewCount
                                ? vertexOf(gain[index - 1], gain[index], gain[index + 1])
                                : 0;
        path.samples[k] = {frames[k], (index + fine - skewsEachWay) * skewStep};
        path.gain += gain[index] / static_cast<float>(frames.size());
    }
    return path;
}

double skewAt(const std::vector<SkewSample>& samples, int frame) {
    const auto after = std::ranges::lower_bound(samples, frame, {}, &SkewSample::frame);
    if (after == samples.begin() || after == samples.end()) {
        return (after == samples.end() ? samples.back() : samples.front()).skew;
    }
    return std::lerp(after[-1].skew, after->skew,
                     static_cast<double>(frame - after[-1].frame) /
                         (after->frame - after[-1].frame));
}

} // namespace

std::vector<SkewSample> removeSkew(Footage& footage) {
    const int spacing = std::clamp(footage.size() / usualSamples, runFrames, widestSampling);
    std::vector<int> frames;
    for (const FrameRange& seen :
         stretchesWhere(footage.size(), [&](int k) { return footage.seen[k]; })) {
        for (int k = seen.first + runFrames / 2; k + runFrames / 2 <= seen.last; k += spacing) {
            frames.push_back(k);
        }
    }
    if (frames.empty()) {
        return {};
    }
    Unskewer unskew;
    std::array<SkewPath, 2> paths;
    for (const bool sideways : {false, true}) {
        std::vector<SkewScores> gains(frames.size());
        std::ranges::transform(frames, gains.begin(), [&](int frame) {
            return gainsAt(footage, frame, sideways, unskew);
        });
        paths[sideways ? 1 : 0] = bestSkews(frames, gains);
    }
    const bool sideways = paths[1].gain > paths[0].gain;
    const SkewPath& path = paths[sideways ? 1 : 0];
    if (path.gain < leastSkewGain) {
        return {};
    }
    footage.correction = [unskew, samples = path.samples, sideways](const Face& face,
                                                                    int frame) mutable {
        return unskew(face, skewAt(samples, frame), sideways);
    };
    footage.prepare();
    return path.samples;
}

} // namespace polhode::vision
