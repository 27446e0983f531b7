#include "physics/geometry/rail.h"

#include "physics/geometry/memo.h"

#include <cmath>

namespace polhode {

namespace {

/// A spline's end condition fades by 0.27 a knot, so after this many a natural spline is a periodic
/// one to rounding.
constexpr std::size_t wrappedKnots = 30;
constexpr int railSamplesPerSpan = 12;
constexpr int mostRailSteps = 30;
/// A closed path may end on its start, to within this (m).
constexpr double sameRailPoint = 1e-9;
/// Of the rail's length.
constexpr double railTolerance = 1e-14;

} // namespace

Rail::Rail(std::span<const Vec3> points, bool closed) : closed_(closed) {
    const std::size_t count =
        points.size() - (closed && (points.front() - points.back()).norm() < sameRailPoint ? 1 : 0);
    first_ = closed ? wrappedKnots : 0;
    last_ = first_ + (closed ? count : count - 1);
    std::vector<Vec3> all;
    for (std::size_t i = 0; i <= last_ + first_; ++i) {
        all.push_back(points[(i + count * wrappedKnots - first_) % count]);
    }
    curve_ = CubicSpline<Vec3>::through(all);
    const std::vector<double>& knots = curve_.knots();
    distances_.assign(knots.size(), 0);
    for (std::size_t i = 1; i < knots.size(); ++i) {
        distances_[i] = lengthTo(std::nextafter(knots[i], 0.0));
    }
    carrySideways();
    for (std::size_t k = first_ * railSamplesPerSpan; k <= last_ * railSamplesPerSpan; ++k) {
        const std::size_t i = std::min(k / railSamplesPerSpan, knots.size() - 2);
        samples_.push_back(stationAt(
            std::lerp(knots[i], knots[i + 1],
                      static_cast<double>(k - i * railSamplesPerSpan) / railSamplesPerSpan)));
        leastRadius_ = std::min(leastRadius_, 1 / samples_.back().turning.norm());
    }
}

// Parallel transport, from the normal of the plane that the path lies most nearly in. On a closed
// rail, the twist that is left after a lap is spread evenly.
void Rail::carrySideways() {
    const std::vector<double>& knots = curve_.knots();
    const auto tangentAt = [&](double u) { return curve_.at(u)[1].normalized(); };
    Vec3 normal = Vec3::Zero();
    for (std::size_t i = 1; i < knots.size(); ++i) {
        const Vec3 turn = tangentAt(knots[i - 1]).cross(tangentAt(knots[i]));
        normal += std::copysign(1.0, turn.dot(normal)) * turn;
    }
    const auto acrossOf = [](const Vec3& hint, const Vec3& along) -> Vec3 {
        const Vec3 part = perpendicularPart(hint.normalized(), along);
        return part.norm() > 0.1 ? part.normalized() : along.unitOrthogonal();
    };
    std::vector<Vec3> sides{
        acrossOf(normal.norm() > 1e-9 ? normal : Vec3(Vec3::UnitY()), tangentAt(0))};
    for (std::size_t i = 1; i < knots.size(); ++i) {
        Vec3 side = sides.back();
        for (int k = 1; k <= railSamplesPerSpan; ++k) {
            side =
                acrossOf(side, tangentAt(std::lerp(knots[i - 1], knots[i],
                                                   static_cast<double>(k) / railSamplesPerSpan)));
        }
        sides.push_back(side);
    }
    if (closed_) {
        const double twist =
            math::atan2(sides[last_].cross(sides[first_]).dot(tangentAt(knots[first_])),
                        sides[last_].dot(sides[first_]));
        for (std::size_t i = 0; i < knots.size(); ++i) {
            sides[i] = turnAbout(tangentAt(knots[i]),
                                 twist * (distances_[i] - distances_[first_]) / length()) *
                       sides[i];
        }
    }
    sideways_ = {std::move(sides), knots};
}

// Gauss's rule of five points, within one span.
double Rail::lengthTo(double parameter) const {
    constexpr std::array<std::pair<double, double>, 5> rule{
        {{0.046910077030668, 0.118463442528095},
         {0.230765344947158, 0.239314335249683},
         {0.5, 0.284444444444444},
         {0.769234655052842, 0.239314335249683},
         {0.953089922969332, 0.118463442528095}}};
    const double end = std::clamp(parameter, 0.0, curve_.knots().back());
    const std::size_t span = curve_.spanOf(end);
    const double start = curve_.knots()[span];
    double sum = distances_[span] + (parameter - end) * curve_.at(end)[1].norm();
    for (const auto& [share, weight] : rule) {
        sum += weight * (end - start) * curve_.at(std::lerp(start, end, share))[1].norm();
    }
    return sum;
}

std::array<Vec3, 3> Rail::at(double parameter) const {
    const double end = std::clamp(parameter, 0.0, curve_.knots().back());
    std::array<Vec3, 3> place = curve_.at(end);
    place[0] += (parameter - end) * place[1];
    return place;
}

Mat3 Rail::frameAt(double parameter) const {
    const Vec3 slope = at(parameter)[1];
    const Vec3 along = slope.isZero(0) ? Vec3::UnitX() : slope.normalized();
    const Vec3 part = perpendicularPart(
        sideways_.at(std::clamp(parameter, 0.0, curve_.knots().back()))[0], along);
    const Vec3 side = part.isZero(0) ? along.unitOrthogonal() : part.normalized();
    return (Mat3() << side, along.cross(side), along).finished();
}

Rail::Station Rail::stationAt(double parameter) const {
    const auto [point, slope, bend] = at(parameter);
    const Mat3 frame = frameAt(parameter);
    const double speed = std::max(slope.norm(), railTolerance);
    const Vec3 tangentRate = perpendicularPart(bend, frame.col(2)) / speed;
    // The side is the part of the carried vector s that is across the tangent t.
    const double within = std::clamp(parameter, 0.0, curve_.knots().back());
    const auto [s, sRate, unused] = sideways_.at(within);
    const double twist = within == parameter
                             ? (sRate - s.dot(frame.col(2)) * tangentRate).dot(frame.col(1)) /
                                   std::max(s.dot(frame.col(0)), railTolerance)
                             : 0;
    return {lengthTo(parameter) - distances_[first_], point, frame,
            (frame.col(2).cross(tangentRate) + twist * frame.col(2)) / speed};
}

Rail::Station Rail::across(const Vec3& point, double from) const {
    const std::vector<double>& knots = curve_.knots();
    const double laps = closed_ ? std::floor(from / length()) * length() : 0;
    const double distance = from - laps + distances_[first_];
    const auto i = static_cast<std::size_t>(
                       std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance) -
                       distances_.begin()) -
                   1;
    double parameter = std::lerp(knots[i], knots[i + 1],
                                 (distance - distances_[i]) / (distances_[i + 1] - distances_[i]));
    // Newton's method on (p - c) . c' = 0, which slows to a descent beyond the centre of curvature.
    for (int step = 0; step < mostRailSteps; ++step) {
        const auto [place, slope, bend] = at(parameter);
        const double rate = std::max(slope.squaredNorm() - (point - place).dot(bend), 0.25);
        const double change = std::clamp((point - place).dot(slope) / rate, -length(), length());
        parameter += change;
        if (!(std::abs(change) > railTolerance * length())) {
            break;
        }
    }
    Station station = stationAt(parameter);
    station.distance += laps;
    return station;
}

double Rail::nearest(const Vec3& point) const {
    const Station& near = *std::ranges::min_element(
        samples_, {}, [&](const Station& each) { return (each.point - point).squaredNorm(); });
    const double distance = across(point, near.distance).distance;
    return closed_ ? distance : std::clamp(distance, 0.0, length());
}

std::shared_ptr<const Rail> railThrough(std::span<const Vec3> points, bool closed) {
    static std::array<Memo<Rail>, 2> memos;
    return memos[closed ? 1 : 0].get(points, [&] { return Rail(points, closed); });
}

} // namespace polhode
