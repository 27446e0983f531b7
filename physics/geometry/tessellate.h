#pragma once

#include "physics/geometry/polytope.h"
#include "physics/geometry/profile.h"
#include "physics/geometry/triangle_mesh.h"

#include <span>

namespace polhode {

// `segments` is the number of facets in a full turn. Every vertex lies on the exact surface.

/// Texture coordinates go once round in u, and from the profile's start to its end in v.
TriangleMesh tessellate(const Profile& profile, int segments);
TriangleMesh tessellate(const Polytope& polytope);

/// A circle of vertices, by its place and normal in the (r, z) half-plane.
struct Parallel {
    Vec2 point;
    Vec2 normal;
};

std::vector<Parallel> ringsOf(const Profile& profile, int segments);

/// Turns rings about z from one azimuth to another. Two rings in one place make a crease.
TriangleMesh revolve(const std::vector<Parallel>& rings, int segments, double from = 0,
                     double to = 2 * pi);

/// Whether a face's edges show in a wireframe.
enum class Wired : bool { No, Yes };

/// A convex face, from its corners counter-clockwise.
void addFlatFace(TriangleMesh& mesh, std::span<const Vec3> corners, const Vec3& normal,
                 Wired wired = Wired::Yes);

} // namespace polhode
