#pragma once

#include "physics/geometry/bounds_tree.h"
#include "physics/geometry/filled_space.h"
#include "physics/geometry/mass_properties.h"
#include "physics/geometry/polytope.h"
#include "physics/geometry/triangle_mesh.h"

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace polhode {

class ContactMesh;

/// A picture file, such as a PNG, not yet decoded.
struct Picture {
    std::string name;
    std::string bytes;
};

/// The triangles of a model that share one material.
struct MeshPiece {
    TriangleMesh surface;
    std::optional<Vec3> color; ///< sRGB, 0 to 1; absent where the file gives none
    double opacity = 1;
    std::shared_ptr<const Picture> texture;
    bool painted = false; ///< its vertices have colours of their own
};

/// A model as its file gives it, unscaled and with z up, and all that is worked out from it.
struct MeshData {
    std::vector<MeshPiece> pieces; ///< for drawing
    std::vector<std::string> warnings;
    std::string file;
    std::vector<std::string> sideFiles; ///< its materials, buffers and textures
    std::string fault; ///< why the file could not be read, if this only stands in for it

    std::vector<Vec3> vertices; ///< welded
    /// None is degenerate. Those of a closed mesh run counter-clockwise, seen from outside.
    std::vector<std::array<int, 3>> triangles;
    BoundsTree tree; ///< over `triangles`
    Polytope hull;
    bool closed = false; ///< once any cracks are mended
    /// Of the space that it fills: its triangles with any holes closed, or else its hull.
    ClosedSurface boundary;
    MassProperties solid;   ///< of that space, at unit density
    std::string assumption; ///< that its mass rests on, for the user; empty if it has no holes
    /// Null if the model is convex, and `hull` has all its corners.
    std::shared_ptr<const ContactMesh> contact;
    std::vector<Vec3> facets; ///< for air drag, as in facets.h; halved if closed
};

/// Throws InputError if the pieces have no area.
MeshData meshDataOf(std::vector<MeshPiece> pieces);

} // namespace polhode
