#include "ui/video_analysis/point/look.h"

#include "ui/video_analysis/image/correlate.h"

// The likeness of a look T to the picture I, with weighted moments, is
//     2 cov(T, I) / (var T + var I + |mean T - mean I|^2 / 2 + noise).
// Unlike a correlation, it falls if the contrast or the colour differs.

namespace polhode::vision {
namespace {

constexpr float likenessNoise = 25;
/// The recent look follows a change of light or of pose, and the first one holds it from drifting.
constexpr std::array<float, 2> lookShares{0.65F, 0.35F};
/// The width of the weights' Gaussian, as a share of the side.
constexpr float weightWidth = 0.3F;
/// What a cell of the backdrop weighs, beside 1 more for a cell that has moved.
constexpr float stillWeight = 0.2F;
/// The most that is taken off the score where a thing that moves is missing.
constexpr float stillPenalty = 0.4F;
/// Foreground up to this may be noise.
constexpr float foregroundNoise = 0.05F;

Colours halvedColours(const Colours& colours) {
    return {halved(colours[0]), halved(colours[1]), halved(colours[2])};
}

/// Calls `visit` with the index of each cell of a square, its offset from the centre, and that
/// offset turned.
template <class Visit>
void forEachTurnedCell(int side, double turn, const Visit& visit) {
    const Eigen::Matrix2f rotation = planeRotation(turn).cast<float>();
    const float middle = static_cast<float>(side - 1) / 2;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Eigen::Vector2f cell(static_cast<float>(x) - middle,
                                       static_cast<float>(y) - middle);
            visit(y * side + x, cell, Eigen::Vector2f(rotation * cell));
        }
    }
}

Colours blankColours(int columns, int rows) {
    return {Plane(columns, rows), Plane(columns, rows), Plane(columns, rows)};
}

} // namespace

SearchArea::SearchArea(Colours seen, Plane moving)
    : colours(std::move(seen)), energy(moving.columns(), moving.rows()),
      foreground(std::move(moving)) {
    for (const Plane& colour : colours) {
        for (int i = 0; i < energy.size(); ++i) {
            energy[i] += colour[i] * colour[i];
        }
    }
}

SearchArea SearchArea::halved() const {
    return {halvedColours(colours), vision::halved(foreground)};
}

Look::Look(const SearchArea& area, const Vec2& centre, double turn, int side,
           const Eigen::AlignedBox2d& picture)
    : colours(blankColours(side, side)), foreground(side, side), known(side, side) {
    forEachTurnedCell(side, turn, [&](int i, const auto&, const Eigen::Vector2f& offset) {
        const Eigen::Vector2f at = centre.cast<float>() + offset;
        const Plane::Place place = area.energy.place(at.x(), at.y());
        for (int c = 0; c < colourCount; ++c) {
            colours[c][i] = area.colours[c].at(place);
        }
        foreground[i] = area.foreground.at(place);
        known[i] = picture.contains(at.cast<double>()) ? 1 : 0;
    });
}

void Look::learn(const Look& other, float rate) {
    for (int i = 0; i < known.size(); ++i) {
        const float share = other.known[i] * (known[i] > 0 ? rate : 1);
        for (int c = 0; c < colourCount; ++c) {
            colours[c][i] += share * (other.colours[c][i] - colours[c][i]);
        }
        foreground[i] += share * (other.foreground[i] - foreground[i]);
        known[i] = std::max(known[i], other.known[i]);
    }
}

Matcher::Matcher(const Look& recent, const Look& first, double turn,
                 const Eigen::AlignedBox2d& picture)
    : weights_(recent.known.columns(), recent.known.rows()),
      looks_{blankColours(side(), side()), blankColours(side(), side())} {
    const auto width = static_cast<float>(side());
    const float middle = (width - 1) / 2;
    float total = 0;
    forEachTurnedCell(side(), -turn, [&](int i, const Eigen::Vector2f& cell, const auto& turned) {
        const Plane::Place place = weights_.place(middle + turned.x(), middle + turned.y());
        for (int c = 0; c < colourCount; ++c) {
            looks_[0][c][i] = recent.colours[c].at(place);
            looks_[1][c][i] = first.colours[c].at(place);
        }
        const float distance = cell.squaredNorm() / (width * width);
        constexpr float circle = 0.55F * 0.55F;
        if (distance <= circle && picture.contains(cell.cast<double>())) {
            const float moving = recent.foreground.at(place);
            weights_[i] =
                static_cast<float>(math::exp(-distance / (2 * weightWidth * weightWidth))) *
                (stillWeight + moving) * recent.known.at(place);
            foreground_ += weights_[i] * moving;
            total += weights_[i];
        }
    });
    foreground_ /= std::max(total, std::numeric_limits<float>::min());
    prepare();
}

Matcher::Matcher(Plane weights, std::array<Colours, 2> looks, float foreground)
    : weights_(std::move(weights)), looks_(std::move(looks)), foreground_(foreground) {
    prepare();
}

Matcher Matcher::halved() const {
    return {vision::halved(weights_),
            {halvedColours(looks_[0]), halvedColours(looks_[1])},
            foreground_};
}

void Matcher::prepare() {
    Eigen::Map<Eigen::ArrayXf> weights(weights_.row(0), weights_.size());
    weights /= weights.sum() + std::numeric_limits<float>::min();
    for (std::size_t k = 0; k < kernels_.size(); ++k) {
        Kernel& kernel = kernels_[k];
        kernel.colours = looks_[k];
        for (int c = 0; c < colourCount; ++c) {
            Eigen::Map<Eigen::ArrayXf> colour(kernel.colours[c].row(0), weights_.size());
            kernel.mean[c] = (weights * colour).sum();
            colour -= kernel.mean[c];
            kernel.variance += (weights * colour.square()).sum();
            colour *= weights;
        }
    }
}

MatchScores Matcher::scores(const SearchArea& area, int left, int top, int columns,
                            int rows) const {
    Colours means = blankColours(columns, rows);
    Plane energy(columns, rows);
    Plane moving(columns, rows);
    std::array<Plane, 2> covariances{energy, energy};
    addCorrelation(area.energy, weights_, left, top, energy);
    addCorrelation(area.foreground, weights_, left, top, moving);
    for (int c = 0; c < colourCount; ++c) {
        addCorrelation(area.colours[c], weights_, left, top, means[c]);
        for (std::size_t k = 0; k < kernels_.size(); ++k) {
            addCorrelation(area.colours[c], kernels_[k].colours[c], left, top, covariances[k]);
        }
    }
    MatchScores found{Plane(columns, rows), Plane(columns, rows)};
    for (int i = 0; i < energy.size(); ++i) {
        for (std::size_t k = 0; k < kernels_.size(); ++k) {
            float spread = kernels_[k].variance + energy[i] + likenessNoise;
            for (int c = 0; c < colourCount; ++c) {
                const float apart = kernels_[k].mean[c] - means[c][i];
                spread += apart * apart / 2 - means[c][i] * means[c][i];
            }
            found.likeness[i] += lookShares[k] * 2 * covariances[k][i] / spread;
        }
        const float missing = std::max(foreground_ - moving[i] - foregroundNoise, 0.0F);
        found.score[i] =
            found.likeness[i] - stillPenalty * missing / (foreground_ + foregroundNoise);
    }
    return found;
}

} // namespace polhode::vision
