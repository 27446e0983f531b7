#include "ui/drawing/wires.h"

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr int ropePieces = 32;
constexpr int coilPiecesPerTurn = 20;
constexpr double arcStep = pi / 24;
/// A rope that is within this share of its length would sag by under 1% of it.
constexpr double tautShare = 2e-4;
/// Gives the sag to a millionth of the rope's length.
constexpr int sagHalvings = 20;
/// The sine of the least angle between a chord and its sag, or an upright rope would hide its fold.
constexpr double leastSagSine = 0.25;
constexpr double coilLean = 0.3;

std::vector<Vec3> parabola(const Vec3& from, const Vec3& to, const Vec3& sag) {
    std::vector<Vec3> points;
    points.reserve(ropePieces + 1);
    for (int i = 0; i <= ropePieces; ++i) {
        const double t = static_cast<double>(i) / ropePieces;
        points.emplace_back(from + t * (to - from) + 4 * t * (1 - t) * sag);
    }
    return points;
}

} // namespace

double lengthOf(const std::vector<Vec3>& line) {
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        length += (line[i] - line[i - 1]).norm();
    }
    return length;
}

std::vector<Vec3> ropeLine(const Vec3& from, const Vec3& to, double length, const Vec3& down) {
    if ((to - from).norm() >= (1 - tautShare) * length) {
        return {from, to};
    }
    const Vec3 along = (to - from).normalized();
    Vec3 direction = down;
    if (const Vec3 aside = perpendicularPart(down, along); aside.norm() < leastSagSine) {
        const Vec3 side = aside.isZero() ? along.cross(Vec3::UnitY()) : aside;
        direction += leastSagSine * (side.isZero() ? Vec3::UnitX() : side.normalized()) - aside;
    }
    double low = 0;
    double high = length;
    for (int i = 0; i < sagHalvings; ++i) {
        const double sag = (low + high) / 2;
        (lengthOf(parabola(from, to, sag * direction)) < length ? low : high) = sag;
    }
    return parabola(from, to, low * direction);
}

std::vector<Vec3> coilLine(const Vec3& from, const Vec3& to, const Vec3& across, double radius,
                           int turns) {
    const Vec3 along = (to - from).normalized();
    const Vec3 deep = along.cross(across) + coilLean * along;
    const int pieces = turns * coilPiecesPerTurn;
    std::vector<Vec3> points;
    points.reserve(static_cast<std::size_t>(pieces) + 1);
    for (int i = 0; i <= pieces; ++i) {
        const double angle = 2 * pi * i / coilPiecesPerTurn;
        // It winds out from the axis, and back in, over a quarter of a turn.
        const double reach = std::min(1.0, 4.0 * std::min(i, pieces - i) / coilPiecesPerTurn);
        points.emplace_back(from + (to - from) * i / pieces +
                            radius *
                                (std::sin(angle) * across + reach * std::cos(angle) * Vec3(-deep)));
    }
    return points;
}

std::vector<Vec3> arcLine(const Vec3& center, const Vec3& spoke, const Vec3& axis, double angle) {
    const int pieces = std::max(1, static_cast<int>(std::ceil(std::abs(angle) / arcStep)));
    std::vector<Vec3> points;
    points.reserve(static_cast<std::size_t>(pieces) + 1);
    for (int i = 0; i <= pieces; ++i) {
        points.emplace_back(center + turnAbout(axis, angle * i / pieces) * spoke);
    }
    return points;
}

} // namespace polhode::ui
