// A box, a cylinder and a capsule are zonoids: Minkowski sums of segments [-g, g], discs of radius
// r about u, and balls. So is the difference of two, and their gap along a unit n is
//     f(n) = n . c - sum |n . g| - sum r |n x u| - the balls' radii,
// where c joins their centres. This climbs to its maximum by Newton's method with an active set:
// f has a crease wherever n . g = 0, and n follows a crease that it meets until leaving it pays.
#include "physics/geometry/contact/zonoid.h"

#include <algorithm>
#include <array>

namespace polhode {
namespace {

// As shares of the smaller solid's size.
constexpr double ascentTolerance = 1e-5; ///< how far the two points may lie aside of each other
constexpr double leastCurvature = 1e-4;  ///< keeps a step finite where f is flat, or curves up

constexpr int maxAscentSteps = 16;
constexpr double longestAscentStep = 0.5; ///< rad
/// A step moves n by at most this share of its distance from a disc's axis, where f has a peak.
constexpr double axisApproach = 0.7;
/// Under this sine, n is on a disc's axis, or two segments are parallel.
constexpr double leastZonoidSine = 1e-3;

/// The first solid minus the second.
struct ZonoidPair {
    struct Disc {
        Vec3 axis;
        double radius;
    };

    std::array<Vec3, 6> segments;
    std::array<Disc, 2> discs;
    std::size_t segmentCount = 0;
    std::size_t discCount = 0;
    double rounding = 0;

    /// Returns whether the solid is a zonoid.
    bool add(const Solid& solid) {
        const Mat3& axes = solid.place.rotation;
        if (const auto* polytope = solid.as<Polytope>()) {
            for (Eigen::Index k = 0; polytope->isBox && k < 3; ++k) {
                segments[segmentCount++] = polytope->vertices.front()[k] * axes.col(k);
            }
            return polytope->isBox;
        }
        const auto* revolved = solid.as<Revolved>();
        if (revolved == nullptr || revolved->rings.size() != 2) {
            return false;
        }
        const Ring& lower = revolved->rings.front();
        const Ring& upper = revolved->rings.back();
        segments[segmentCount++] = (upper.z - lower.z) / 2 * axes.col(2);
        if (lower.radius > 0) {
            discs[discCount++] = {axes.col(2), lower.radius};
        }
        rounding += lower.rounding;
        return lower.radius == upper.radius && lower.rounding == upper.rounding;
    }
};

class ZonoidAscent {
public:
    ZonoidAscent(const ZonoidPair& pair, Vec3 apart, Vec3 guess, double size)
        : pair_(pair), apart_(std::move(apart)), normal_(std::move(guess)), size_(size) {
        for (std::size_t i = 0; i < pair.segmentCount; ++i) {
            shares_[i] = std::copysign(1.0, normal_.dot(pair.segments[i]));
        }
    }

    /// Returns whether it reached a maximum.
    bool run() {
        for (int i = 0; i < maxAscentSteps && measure(); ++i) {
            if (const auto step = newtonStep()) {
                take(*step);
            } else if (!findShares()) {
                return false;
            } else if (!leaveCrease()) {
                return true;
            }
        }
        return false;
    }

    const Vec3& normal() const { return normal_; }
    /// Without the balls.
    double coreGap() const { return normal_.dot(between_); }

    /// What the first few segments and discs add to a solid's centre, to give its nearest point.
    Vec3 offsetOf(std::size_t segments, std::size_t discs) const {
        Vec3 offset = Vec3::Zero();
        for (std::size_t i = 0; i < segments; ++i) {
            offset += shares_[i] * pair_.segments[i];
        }
        for (std::size_t j = 0; j < discs; ++j) {
            offset += pair_.discs[j].radius * rims_[j].spoke;
        }
        return offset;
    }

private:
    /// A disc's farthest point along the normal.
    struct Rim {
        Vec3 spoke;
        Vec3 tangent;
        double sine; ///< between the normal and its axis
    };

    const Vec3& crease(std::size_t k) const { return pair_.segments[creases_[k]]; }

    /// Finds the gradient of f, which is the line between the solids' farthest points.
    bool measure() {
        for (std::size_t j = 0; j < pair_.discCount; ++j) {
            const Vec3 across = pair_.discs[j].axis.cross(normal_);
            Rim& rim = rims_[j];
            rim.sine = across.norm();
            if (rim.sine < leastZonoidSine) {
                return false;
            }
            rim.tangent = (1 / rim.sine) * across;
            rim.spoke = rim.tangent.cross(pair_.discs[j].axis);
        }
        for (std::size_t k = 0; k < creaseCount_; ++k) {
            shares_[creases_[k]] = 0;
        }
        between_ = apart_ - offsetOf(pair_.segmentCount, pair_.discCount);
        return true;
    }

    /// Along the present creases; absent at their highest point. On the sphere, f curves down by
    /// the gap in every direction, and by r / sine along each rim.
    std::optional<Vec3> newtonStep() const {
        if (creaseCount_ == 2) {
            return std::nullopt;
        }
        const double gap = coreGap();
        const double least = std::max(gap, leastCurvature * size_);
        const double enough = square(ascentTolerance * size_);
        if (creaseCount_ == 1) {
            const Vec3 way = normal_.cross(crease(0));
            const double slope = way.dot(between_);
            if (square(slope) <= enough * way.squaredNorm()) {
                return std::nullopt;
            }
            double curvature = least * way.squaredNorm();
            for (std::size_t j = 0; j < pair_.discCount; ++j) {
                curvature +=
                    pair_.discs[j].radius / rims_[j].sine * square(way.dot(rims_[j].tangent));
            }
            return slope / curvature * way;
        }
        const Vec3 slope = between_ - gap * normal_;
        if (slope.squaredNorm() <= enough) {
            return std::nullopt;
        }
        if (pair_.discCount == 0) {
            return (1 / least) * slope;
        }
        Mat3 curvature = least * Mat3::Identity();
        for (std::size_t j = 0; j < pair_.discCount; ++j) {
            curvature += (pair_.discs[j].radius / rims_[j].sine * rims_[j].tangent) *
                         rims_[j].tangent.transpose();
        }
        return curvature.inverse() * slope;
    }

    /// Stops at the first new crease.
    void take(const Vec3& step) {
        double share = std::min(1.0, longestAscentStep / step.norm());
        for (std::size_t j = 0; j < pair_.discCount; ++j) {
            const double way =
                std::max(std::abs(step.dot(rims_[j].tangent)), -step.dot(rims_[j].spoke));
            share = std::min(share, axisApproach * rims_[j].sine / way);
        }
        std::optional<std::size_t> met;
        for (std::size_t i = 0; i < pair_.segmentCount; ++i) {
            const double height = std::max(shares_[i] * normal_.dot(pair_.segments[i]), 0.0);
            const double fall = -shares_[i] * step.dot(pair_.segments[i]);
            if (share * fall > height) {
                share = height / fall;
                met = i;
            }
        }
        normal_ += share * step;
        normal_ *= 1 / normal_.norm();
        if (met) {
            creases_[creaseCount_++] = *met;
        }
    }

    /// Finds where the nearest points lie along the creases' segments, unless those are parallel.
    bool findShares() {
        if (creaseCount_ == 1) {
            shares_[creases_[0]] = between_.dot(crease(0)) / crease(0).squaredNorm();
        } else if (creaseCount_ == 2) {
            const double area = normal_.dot(crease(0).cross(crease(1)));
            if (square(area) <=
                square(leastZonoidSine) * crease(0).squaredNorm() * crease(1).squaredNorm()) {
                return false;
            }
            const Vec3 across = (1 / area) * normal_.cross(between_);
            shares_[creases_[0]] = across.dot(crease(1));
            shares_[creases_[1]] = -across.dot(crease(0));
        }
        return true;
    }

    /// Leaves the crease whose point is farthest beyond the end of its segment, if any is.
    bool leaveCrease() {
        if (creaseCount_ == 2 && std::abs(shares_[creases_[0]]) > std::abs(shares_[creases_[1]])) {
            std::swap(creases_[0], creases_[1]);
        }
        if (creaseCount_ == 0 || std::abs(shares_[creases_[creaseCount_ - 1]]) <= 1) {
            return false;
        }
        double& share = shares_[creases_[--creaseCount_]];
        share = std::copysign(1.0, share);
        return true;
    }

    const ZonoidPair& pair_;
    Vec3 apart_;
    Vec3 normal_;
    double size_;
    std::array<double, 6> shares_{}; ///< where the nearest point is on each segment, from -1 to 1
    std::array<Rim, 2> rims_;
    std::array<std::size_t, 2> creases_{};
    std::size_t creaseCount_ = 0;
    Vec3 between_; ///< with each crease's point in the middle of its segment
};

} // namespace

std::optional<Separation> separationOfZonoids(const Solid& a, const Solid& b, const Vec3& guess,
                                              double trustedDepth) {
    ZonoidPair pair;
    if (!pair.add(b)) {
        return std::nullopt;
    }
    const std::size_t segmentsOfB = pair.segmentCount;
    const std::size_t discsOfB = pair.discCount;
    const double roundingOfB = pair.rounding;
    if (!pair.add(a)) {
        return std::nullopt;
    }
    ZonoidAscent ascent(pair, a.centre - b.centre, guess.normalized(), std::min(a.size, b.size));
    // While the cores are apart, f has only one maximum.
    if (!ascent.run() || !(ascent.coreGap() > std::min(0.0, pair.rounding - trustedDepth))) {
        return std::nullopt;
    }
    const double gap = ascent.coreGap() - pair.rounding;
    return Separation{ascent.normal(), gap,
                      b.centre + ascent.offsetOf(segmentsOfB, discsOfB) +
                          (roundingOfB + gap / 2) * ascent.normal()};
}

} // namespace polhode
