#pragma once

#include "physics/core/math.h"

#include <vector>

namespace polhode::ui {

double lengthOf(const std::vector<Vec3>& line);

/// A rope of this length between two points: straight when taut, or else hanging towards `down`.
std::vector<Vec3> ropeLine(const Vec3& from, const Vec3& to, double length, const Vec3& down);

/// A helix between two points on its axis. It starts towards `across`, a unit vector at right
/// angles to the axis, and its turns lean so that they show as loops when it is seen side on.
std::vector<Vec3> coilLine(const Vec3& from, const Vec3& to, const Vec3& across, double radius,
                           int turns);

/// From `center + spoke`, turned about a unit `axis` by up to `angle`.
std::vector<Vec3> arcLine(const Vec3& center, const Vec3& spoke, const Vec3& axis, double angle);

} // namespace polhode::ui
