#include "physics/geometry/bowl_surface.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// Newton's method squares its error, so a last step of this share of the radius leaves 1e-10.
constexpr double footTolerance = 1e-5;
constexpr int maxFootIterations = 30;
constexpr int curvatureSamples = 256;
/// A slope that changes by less than this between two knots has only been rounded.
constexpr double straightSlopeChange = 1e-9;

} // namespace

BowlSurface::BowlSurface(const Bowl& bowl)
    : profile_(bowl.profile), radius_(bowl.radius), rimHeight_(bowl.depth) {
    if (profile_ == BowlProfile::Spherical && bowl.depth <= 0) {
        profile_ = BowlProfile::Parabolic;
    }
    if (profile_ == BowlProfile::Spherical) {
        sphereRadius_ = (square(radius_) + square(rimHeight_)) / (2 * rimHeight_);
    } else if (profile_ == BowlProfile::Drawn) {
        fitSpline(bowl.points);
        radius_ = radius_ > 0 ? radius_ : knots_.back().x();
        rimHeight_ = height(radius_);
        findBulges();
    }
    for (int i = 0; i <= curvatureSamples; ++i) {
        const Foot foot = at(radius_ * i / curvatureSamples);
        const double around = i > 0 ? std::abs(foot.normal.x()) / foot.point.x() : 0;
        topHeight_ = std::max(topHeight_, foot.point.y());
        maxCurvature_ = std::max({maxCurvature_, std::abs(foot.curvature), around});
    }
}

// A cubic with slopes limited to keep it monotone: it never dips between rising points, so a flat
// floor stays flat. It is level on the axis.
void BowlSurface::fitSpline(std::vector<Vec2> points) {
    if (points.front().x() > 0) {
        points.insert(points.begin(), Vec2::Zero());
    }
    knots_ = std::move(points);
    const auto span = [&](std::size_t i) -> Vec2 { return knots_[i + 1] - knots_[i]; };
    const auto chord = [&](std::size_t i) { return span(i).y() / span(i).x(); };
    const std::size_t last = knots_.size() - 1;
    slopes_.assign(knots_.size(), 0);
    for (std::size_t i = 1; i < last; ++i) {
        if (chord(i - 1) * chord(i) > 0) {
            const double before = span(i - 1).x();
            const double after = span(i).x();
            const double parabola = (after * chord(i - 1) + before * chord(i)) / (before + after);
            const double steepest = 3 * std::min(std::abs(chord(i - 1)), std::abs(chord(i)));
            slopes_[i] = std::clamp(parabola, -steepest, steepest);
        }
    }
    const double end = 2 * chord(last - 1) - slopes_[last - 1];
    slopes_[last] = end * chord(last - 1) > 0 ? end : 0;
}

// Between two knots the cubic is monotone, and its second derivative is linear.
void BowlSurface::findBulges() {
    for (std::size_t i = 0; i + 1 < knots_.size() && knots_[i].x() < radius_; ++i) {
        const Vec2 span = knots_[i + 1] - knots_[i];
        const double chord = span.y() / span.x();
        const double atStart = 3 * chord - 2 * slopes_[i] - slopes_[i + 1];
        const double atEnd = slopes_[i] + 2 * slopes_[i + 1] - 3 * chord;
        const bool convex = std::min(atStart, atEnd) < -straightSlopeChange;
        if (convex || chord < 0) {
            bulges_ = {std::min(bulges_.from, knots_[i].x()), knots_[i + 1].x()};
        }
        if (!convex || chord >= 0) {
            continue;
        }
        const double inflection = knots_[i].x() + span.x() * atStart / (atStart - atEnd);
        const Span dome{atStart > 0 ? inflection : knots_[i].x(),
                        std::min(atEnd > 0 ? inflection : knots_[i + 1].x(), radius_)};
        if (!domes_.empty() && domes_.back().to == dome.from) {
            domes_.back().to = dome.to;
        } else if (dome.from < dome.to) {
            domes_.push_back(dome);
        }
    }
}

Vec3 BowlSurface::graph(double r) const {
    if (profile_ == BowlProfile::Parabolic) {
        const double k = rimHeight_ / square(radius_);
        return {k * r * r, 2 * k * r, 2 * k};
    }
    if (r >= knots_.back().x()) {
        return {knots_.back().y() + slopes_.back() * (r - knots_.back().x()), slopes_.back(), 0};
    }
    const auto above = std::ranges::upper_bound(knots_, r, {}, [](const Vec2& p) { return p.x(); });
    const auto i =
        static_cast<std::size_t>(std::max<std::ptrdiff_t>(above - knots_.begin() - 1, 0));
    const double width = knots_[i + 1].x() - knots_[i].x();
    const double chord = (knots_[i + 1].y() - knots_[i].y()) / width;
    const double b = slopes_[i];
    const double c = (3 * chord - 2 * b - slopes_[i + 1]) / width;
    const double d = (b + slopes_[i + 1] - 2 * chord) / square(width);
    const double t = r - knots_[i].x();
    return {knots_[i].y() + t * (b + t * (c + t * d)), b + t * (2 * c + 3 * t * d),
            2 * c + 6 * t * d};
}

double BowlSurface::height(double r) const {
    return at(r).point.y();
}

BowlSurface::Foot BowlSurface::at(double r) const {
    if (profile_ == BowlProfile::Spherical) {
        const double below = std::sqrt(std::max(0.0, square(sphereRadius_) - r * r));
        return {{r, sphereRadius_ - below}, Vec2(-r, below).normalized(), 1 / sphereRadius_};
    }
    const Vec3 z = graph(r);
    const double cosine = 1 / std::sqrt(1 + square(z[1]));
    return {{r, z[0]}, {-z[1] * cosine, cosine}, z[2] * cosine * cosine * cosine};
}

BowlSurface::Foot BowlSurface::nearest(const Vec2& point) const {
    if (profile_ == BowlProfile::Spherical) {
        const Vec2 centre(0, sphereRadius_);
        const double distance = (point - centre).norm();
        const Vec2 outward = (point - centre) / distance;
        const Vec2 foot = centre + sphereRadius_ * outward;
        const bool onSurface = distance > 0 && foot.y() <= rimHeight_;
        return onSurface ? Foot{foot, -outward, 1 / sphereRadius_} : at(radius_);
    }
    double r = std::min(point.x(), radius_);
    for (int i = 0; i < maxFootIterations; ++i) {
        const Vec3 z = graph(r);
        const double rise = z[0] - point.y();
        const double gradient = r - point.x() + rise * z[1];
        // Far above the surface the distance is not convex: keep the step a descent.
        const double bend = std::max(1 + square(z[1]) + rise * z[2], 0.25 * (1 + square(z[1])));
        const double previous = std::exchange(r, std::clamp(r - gradient / bend, 0.0, radius_));
        if (std::abs(r - previous) <= footTolerance * radius_) {
            break;
        }
    }
    return at(r);
}

bool isInExit(std::span<const BowlExit> exits, const Vec3& point) {
    return std::ranges::any_of(exits, [&](const BowlExit& exit) {
        return std::abs(std::remainder(math::atan2(point.y(), point.x()) - exit.azimuth, 2 * pi)) <
               exit.width / 2;
    });
}

bool hasWallAt(const Bowl& bowl, double azimuth) {
    return bowl.wall > 0 && !isInExit(bowl.exits, {math::cos(azimuth), math::sin(azimuth), 0});
}

} // namespace polhode
