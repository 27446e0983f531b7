#include "ui/video_analysis/spin/footage.h"

#include "ui/video_analysis/clip.h"

namespace polhode::vision {
namespace {

/// A space between frames that is this near a whole number of ticks is taken to be whole.
constexpr double clockRounding = 0.3;
/// A space that differs from the median by more than this share, as at a dropped frame, is left out
/// of the usual one.
constexpr double usualSpaceSpread = 0.6;

} // namespace

/// Weighing by power^(-1/4) halves the lead of the strongest harmonics, which are often only light
/// and shade, without raising those that hold only noise.
void Footage::prepare() {
    const auto count =
        static_cast<float>(std::max<std::ptrdiff_t>(std::ranges::count(seen, true), 1));
    mean = {};
    for (int k = 0; k < size(); ++k) {
        mean.add(faces[k], 1 / count);
    }
    weights.setOnes();
    FaceNumbers power = FaceNumbers::Constant(std::numeric_limits<float>::epsilon());
    for (int k = 0; k < size(); ++k) {
        power += weighted(k).power() / count;
    }
    // Eigen's own roots of floats start from an estimate that differs between makes of processor.
    weights =
        (power + power.mean()).unaryExpr([](float sum) { return 1 / std::sqrt(std::sqrt(sum)); });
}

Face Footage::weighted(int frame) const {
    if (abandon.stop_requested()) {
        throw std::runtime_error("the reading was abandoned");
    }
    Face face = faces[frame];
    if (seen[frame]) {
        face.add(mean, -1);
        if (correction) {
            face = correction(face, frame);
        }
        face.weigh(weights);
    }
    return face;
}

void Footage::removeSlowPart() {
    constexpr int reach = 2;
    for (const FrameRange& stretch : stretchesWhere(size(), [&](int k) { return seen[k]; })) {
        std::deque<Face> near;
        for (int k = stretch.first, read = k; k <= stretch.last; ++k) {
            const FrameRange window = windowAbout(k, 2 * reach + 1, stretch);
            for (; read <= window.last; ++read) {
                near.push_back(faces[read]);
            }
            near.erase(near.begin(), near.end() - window.count());
            Face face = faces[k];
            for (const Face& each : near) {
                face.add(each, -1 / static_cast<float>(window.count()));
            }
            faces.set(k, face);
        }
    }
}

std::vector<double> ticksOf(std::span<const double> times) {
    std::vector<double> spaces;
    for (std::size_t k = 1; k < times.size(); ++k) {
        spaces.push_back(times[k] - times[k - 1]);
    }
    std::vector<double> ticks{0};
    if (spaces.empty()) {
        return ticks;
    }
    std::vector<double> sorted = spaces;
    std::ranges::sort(sorted);
    const double median = sorted[(sorted.size() - 1) / 2];
    std::erase_if(sorted,
                  [&](double space) { return std::abs(space / median - 1) > usualSpaceSpread; });
    const double usual =
        Eigen::Map<Eigen::ArrayXd>(sorted.data(), static_cast<Eigen::Index>(sorted.size())).mean();
    for (const double space : spaces) {
        const double whole = std::max(std::round(space / usual), 1.0);
        const bool even = std::abs(space / usual - whole) < clockRounding;
        ticks.push_back(ticks.back() + (even ? whole : space / usual));
    }
    return ticks;
}

} // namespace polhode::vision
