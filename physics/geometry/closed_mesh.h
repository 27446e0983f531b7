#pragma once

#include "physics/core/math.h"

#include <array>
#include <span>
#include <vector>

namespace polhode {

/// If the triangles have no border, turns each to run counter-clockwise seen from outside the
/// solid, and says so. A shell within another is a cavity.
bool windOutward(std::span<const Vec3> vertices, std::span<std::array<int, 3>> triangles);

struct Holes {
    int count = 0;
    double area = 0;          ///< the sum of their outlines' vector areas, each by its size
    double widestOpening = 0; ///< the area of the largest that is more than one triangle
};

/// Closes each border with a fan of new triangles about its middle. Neighbours must be wound alike,
/// as `windOutward` leaves them even where it fails.
Holes closeHoles(std::vector<Vec3>& vertices, std::vector<std::array<int, 3>>& triangles);

/// For each triangle, the one across the edge from each corner to the next. It is -1 unless just
/// two share that edge.
std::vector<std::array<int, 3>> neighboursOf(std::span<const std::array<int, 3>> triangles);

/// For each triangle, a number from 0 that it shares with all that it can reach by such neighbours.
std::vector<int> shellNumbersOf(std::span<const std::array<int, 3>> triangles);

} // namespace polhode
