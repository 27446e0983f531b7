#pragma once

// The lines round things in a planar world, which is seen along y.

#include "physics/geometry/triangle_mesh.h"

#include <vector>

namespace polhode::ui {

using Polyline = std::vector<Vec3>;

/// Of a full turn, in an outline.
inline constexpr int edgeSegments = 48;

/// An axis within a degree of y counts as along it.
inline constexpr double alongCosine = 0.9998;

/// A stroke thins where it bends sharply, so a line is drawn as its smooth runs.
std::vector<Polyline> brokenAtCorners(const Polyline& line);

/// From (x, z) pairs, with x along `across`. It ends where it starts.
Polyline closedLine(const std::vector<Vec2>& corners, const Vec3& across);

/// The convex outline of a turned mesh that is seen along y, in the mesh's own frame.
Polyline convexOutlineOf(const TriangleMesh& mesh, const Quat& orientation);

} // namespace polhode::ui
