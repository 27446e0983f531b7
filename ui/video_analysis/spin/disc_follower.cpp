#include "ui/video_analysis/spin/disc_follower.h"

#include "ui/video_analysis/image/correlate.h"

namespace polhode::vision {
namespace {

/// The radius in cells, at least, for measuring and for searching.
constexpr double fineRadius = 28;
constexpr double coarseRadius = 10;

constexpr int spokeCount = 48;
constexpr int profileCount = 36;
/// The profile's step, in radii. It reaches a little past the rim.
constexpr float profileStep = 1.0F / 30;
constexpr float profileReach = (profileCount + 1) * profileStep;
/// A change of colour counts for less beyond this much in a step, so that one harsh edge nearby
/// cannot outweigh a soft rim.
constexpr float edgeLimit = 12;

/// How far the drawn circle may be from the disc, in radii.
constexpr double roughness = 0.24;
/// An ellipse must be this much sharper than a circle to be believed.
constexpr double ellipseGain = 1.3;
constexpr double mostStretch = 0.4;

/// The shares of a measured change of size and shape that are taken in one frame.
constexpr double radiusGain = 0.05;
constexpr double stretchGain = 0.15;
constexpr double mostZoom = 1.5;
constexpr float profileMemory = 0.03F;
/// The share of the profile that stays as it first was, so that the size cannot drift.
constexpr float firstProfileShare = 0.3F;
/// The disc is not seen if its profile correlates less than this with the one that is known.
constexpr float leastRingLikeness = 0.5F;

/// The reach of the search, in radii: usually, and at most for a disc that is lost.
constexpr double usualReach = 0.7;
constexpr double widestReach = 8;
/// The share of the score that is lost at the end of the reach.
constexpr double farPenalty = 0.2;

/// For each colour and step of radius, the change along each spoke.
using Spokes = std::array<float, spokeCount>;
using RadialEdges = std::array<std::array<Spokes, profileCount>, colourCount>;

const std::array<Vec2, spokeCount>& spokeDirections() {
    static const auto directions = [] {
        std::array<Vec2, spokeCount> all;
        for (int a = 0; a < spokeCount; ++a) {
            all[a] = planeRotation(2 * pi * a / spokeCount) * Vec2::UnitX();
        }
        return all;
    }();
    return directions;
}

float limitedEdge(float change) {
    return change / (1 + std::abs(change) / edgeLimit);
}

/// Step r is at a radius of (r + 1) steps.
RadialEdges radialEdges(const Patch& patch, const Disc& disc) {
    const Eigen::Vector2f centre = patch.toCells(disc.centre).cast<float>();
    const Eigen::Matrix2d shape = disc.shape() * profileStep / patch.grid.cell;
    std::array<std::array<Spokes, profileCount + 2>, colourCount> values;
    for (int a = 0; a < spokeCount; ++a) {
        const Eigen::Vector2f step = (shape * spokeDirections()[a]).cast<float>();
        for (int r = 0; r < profileCount + 2; ++r) {
            const Eigen::Vector2f at = centre + static_cast<float>(r) * step;
            const Plane::Place place = patch.colours[0].place(at.x(), at.y());
            for (int c = 0; c < colourCount; ++c) {
                values[c][r][a] = patch.colours[c].at(place);
            }
        }
    }
    RadialEdges edges;
    for (int c = 0; c < colourCount; ++c) {
        for (int r = 0; r < profileCount; ++r) {
            for (int a = 0; a < spokeCount; ++a) {
                edges[c][r][a] = limitedEdge((values[c][r + 2][a] - values[c][r][a]) / 2);
            }
        }
    }
    return edges;
}

RingProfile profileOf(const RadialEdges& edges) {
    RingProfile profile;
    for (int c = 0; c < colourCount; ++c) {
        for (const Spokes& ring : edges[c]) {
            profile[c].push_back(Eigen::Map<const Eigen::ArrayXf>(ring.data(), spokeCount).mean());
        }
    }
    return profile;
}

/// Each ring counts by its length.
float overlapOf(const RingProfile& a, const RingProfile& b) {
    float sum = 0;
    for (int c = 0; c < colourCount; ++c) {
        for (int r = 0; r < profileCount; ++r) {
            sum += static_cast<float>(r + 1) * a[c][r] * b[c][r];
        }
    }
    return sum;
}

/// Edges add up round a circle only if it has the right centre and shape.
class SharpestDisc {
public:
    SharpestDisc(const Patch& patch, const Disc& start) : patch_(&patch), best_(start) {
        consider(start);
    }

    const Disc& best() const { return best_; }
    float sharpness() const { return sharpness_; }

    bool consider(const Disc& disc) {
        const RingProfile profile = profileOf(radialEdges(*patch_, disc));
        const float sharpness = overlapOf(profile, profile);
        if (sharpness <= sharpness_ || disc.stretch.norm() > mostStretch) {
            return false;
        }
        sharpness_ = sharpness;
        best_ = disc;
        return true;
    }

    void tryPlaces(const Disc& about, int each) {
        for (int i = -each; i <= each; ++i) {
            for (int j = -each; j <= each; ++j) {
                consider({about.centre + Vec2(i, j) * roughness * about.radius / each, about.radius,
                          about.stretch});
            }
        }
    }

    /// A compass search, with steps that halve.
    void polish(bool reshape) {
        constexpr int mostMoves = 8;
        for (const double step : {0.04, 0.02, 0.01, 0.005}) {
            for (int move = 0; move < mostMoves && moveBy(step, reshape); ++move) {
            }
        }
    }

private:
    bool moveBy(double step, bool reshape) {
        bool moved = false;
        for (const Vec2& by : {Vec2(step, 0), Vec2(-step, 0), Vec2(0, step), Vec2(0, -step)}) {
            moved |= consider({best_.centre + by * best_.radius, best_.radius, best_.stretch});
            moved |= reshape && consider({best_.centre, best_.radius, best_.stretch + by});
        }
        return moved;
    }

    const Patch* patch_;
    Disc best_;
    float sharpness_ = -1;
};

Disc settledDisc(const Patch& patch, const Disc& rough) {
    SharpestDisc circle(patch, rough);
    circle.tryPlaces(rough, 6);
    circle.polish(false);
    SharpestDisc ellipse(patch, circle.best());
    for (const double amount : {0.06, 0.12, 0.19, 0.27}) {
        constexpr int directions = 8;
        for (int k = 0; k < directions; ++k) {
            // The circle was drawn round the longer axis.
            ellipse.tryPlaces({rough.centre, rough.radius / (1 + amount),
                               amount * spokeDirections()[k * spokeCount / directions]},
                              2);
        }
    }
    ellipse.polish(true);
    return ellipse.sharpness() > ellipseGain * circle.sharpness() ? ellipse.best() : circle.best();
}

/// The limited change of a plane in x and in y.
std::array<Plane, 2> edgesOf(const Plane& plane) {
    std::array<Plane, 2> edges{Plane(plane.columns(), plane.rows()),
                               Plane(plane.columns(), plane.rows())};
    for (int i = plane.columns(); i < plane.size() - plane.columns(); ++i) {
        const float x = (plane[i + 1] - plane[i - 1]) / 2;
        const float y = (plane[i + plane.columns()] - plane[i - plane.columns()]) / 2;
        const float share = 1 / (1 + std::sqrt(x * x + y * y) / (2 * edgeLimit));
        edges[0][i] = x * share;
        edges[1][i] = y * share;
    }
    return edges;
}

/// The edges, in x and in y, that a colour's profile would give in coarse cells. Those below
/// `least` are left out.
std::array<Plane, 2> ringKernels(const std::vector<float>& profile, const Eigen::Matrix2f& toSteps,
                                 int half, float least) {
    std::array<Plane, 2> kernels{Plane(2 * half + 1, 2 * half + 1),
                                 Plane(2 * half + 1, 2 * half + 1)};
    for (int y = -half; y <= half; ++y) {
        for (int x = -half; x <= half; ++x) {
            const Eigen::Vector2f offset = Eigen::Vector2i(x, y).cast<float>();
            const auto r = static_cast<int>((toSteps * offset).norm() - 0.5F);
            if (r < 1 || r + 1 >= profileCount) {
                continue;
            }
            const float edge = (profile[r - 1] + profile[r] + profile[r + 1]) / 3;
            if (std::abs(edge) > least) {
                kernels[0](x + half, y + half) = edge * offset.normalized().x();
                kernels[1](x + half, y + half) = edge * offset.normalized().y();
            }
        }
    }
    return kernels;
}

} // namespace

DiscFollower::DiscFollower(const VideoFrame& frame, const Disc& rough)
    : fineCell_(std::max(1, static_cast<int>(rough.radius / fineRadius))),
      coarseCell_(std::max(1, static_cast<int>(rough.radius / coarseRadius))) {
    const Patch patch = patchAround(frame, rough, profileReach + 2 * roughness);
    disc_ = settledDisc(patch, rough);
    firstRadius_ = disc_.radius;
    first_ = profile_ = profileOf(radialEdges(patch, disc_));
}

Patch DiscFollower::patchAround(const VideoFrame& frame, const Disc& disc, double radii) const {
    return {frame, gridAround(disc.centre, radii * disc.shape().rowwise().norm(), fineCell_)};
}

Vec2 DiscFollower::searchWidely(const VideoFrame& frame) const {
    const Vec2 expected =
        (disc_.centre + velocity_).cwiseMax(0).cwiseMin(Vec2(frame.width(), frame.height()));
    const double reach =
        std::min(usualReach * (1 + missed_), widestReach) * disc_.radius + velocity_.norm();
    const int half =
        static_cast<int>(profileReach * disc_.radius * (1 + disc_.stretch.norm()) / coarseCell_);
    const Patch patch(
        frame, gridAround(expected, Vec2::Constant(reach + (half + 1) * coarseCell_), coarseCell_));
    float strongest = 0;
    for (const std::vector<float>& colour : profile_) {
        for (const float edge : colour) {
            strongest = std::max(strongest, std::abs(edge));
        }
    }
    const Eigen::Matrix2f toSteps =
        (disc_.shape().inverse() * coarseCell_ / profileStep).cast<float>();
    Plane scores(patch.grid.columns - 2 * half - 2, patch.grid.rows - 2 * half - 2);
    for (int c = 0; c < colourCount; ++c) {
        constexpr float leastShare = 0.12F;
        const std::array<Plane, 2> edges = edgesOf(patch.colours[c]);
        const auto kernels = ringKernels(profile_[c], toSteps, half, leastShare * strongest);
        addCorrelation(edges[0], kernels[0], 1, 1, scores);
        addCorrelation(edges[1], kernels[1], 1, 1, scores);
    }
    const Vec2 toCentre = Vec2::Constant(half + 1);
    for (int y = 0; y < scores.rows(); ++y) {
        for (int x = 0; x < scores.columns(); ++x) {
            const double far = (patch.toPixels(Vec2(x, y) + toCentre) - expected).norm() / reach;
            scores(x, y) *= static_cast<float>(1 - farPenalty * square(far));
        }
    }
    const Peak peak = peakOf(scores);
    return peak.height > 0 ? patch.toPixels(peak.place + toCentre) : expected;
}

/// One step of Gauss-Newton. Each spoke says how far its edges lie outside the profile's, and the
/// first three harmonics of that are the errors of the size, the centre and the shape.
void DiscFollower::align(const Patch& patch, Disc& disc) const {
    const RadialEdges edges = radialEdges(patch, disc);
    Spokes outwards{};
    float stiffness = std::numeric_limits<float>::min();
    float moment = 0;
    for (int c = 0; c < colourCount; ++c) {
        for (int r = 1; r + 1 < profileCount; ++r) {
            const float slope = (profile_[c][r + 1] - profile_[c][r - 1]) / 2;
            const auto length = static_cast<float>(r + 1);
            for (int a = 0; a < spokeCount; ++a) {
                outwards[a] += length * slope * (profile_[c][r] - edges[c][r][a]);
            }
            stiffness += length * slope * slope;
            moment += length * slope * slope * length;
        }
    }
    double growth = 0;
    Vec2 shift = Vec2::Zero();
    Vec2 stretch = Vec2::Zero();
    for (int a = 0; a < spokeCount; ++a) {
        constexpr float mostSteps = 2;
        const double steps = std::clamp(outwards[a] / stiffness, -mostSteps, mostSteps);
        growth += steps / spokeCount;
        shift += 2 * steps / spokeCount * spokeDirections()[a];
        stretch += 2 * steps / spokeCount * spokeDirections()[2 * a % spokeCount];
    }
    const double edgeRadius = std::max(moment / stiffness, 1.0F); // in steps
    disc.centre += disc.shape() * shift * profileStep;
    disc.radius = std::clamp(disc.radius * (1 + radiusGain * growth / edgeRadius),
                             firstRadius_ / mostZoom, firstRadius_ * mostZoom);
    disc.stretch += stretchGain * stretch / edgeRadius;
    disc.stretch *= mostStretch / std::max(disc.stretch.norm(), mostStretch);
}

std::optional<Patch> DiscFollower::follow(const VideoFrame& frame) {
    Disc disc = disc_;
    disc.centre = searchWidely(frame);
    constexpr double room = 0.1;
    Patch patch = patchAround(frame, disc, profileReach + room);
    align(patch, disc);
    align(patch, disc);
    const RingProfile seen = profileOf(radialEdges(patch, disc));
    const float power = (overlapOf(seen, seen) + overlapOf(profile_, profile_)) / 2;
    if (overlapOf(seen, profile_) < leastRingLikeness * power) {
        ++missed_;
        velocity_.setZero();
        return std::nullopt;
    }
    for (int c = 0; c < colourCount; ++c) {
        for (int r = 0; r < profileCount; ++r) {
            const float aim = std::lerp(seen[c][r], first_[c][r], firstProfileShare);
            profile_[c][r] += profileMemory * (aim - profile_[c][r]);
        }
    }
    velocity_ = missed_ == 0 ? Vec2(disc.centre - disc_.centre) : Vec2::Zero();
    missed_ = 0;
    disc_ = disc;
    return patch;
}

} // namespace polhode::vision
