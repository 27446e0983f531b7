#pragma once

#include "physics/core/math.h"

#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace polhode {

struct Sphere {
    double radius = 0;
    bool operator==(const Sphere&) const = default;
};

struct Ellipsoid {
    Vec3 radii = Vec3::Zero();
    bool operator==(const Ellipsoid&) const = default;
};

struct Box {
    Vec3 size = Vec3::Zero();
    bool operator==(const Box&) const = default;
};

struct Cylinder {
    double radius = 0;
    double height = 0;
    bool operator==(const Cylinder&) const = default;
};

struct Capsule {
    double radius = 0;
    double height = 0; ///< of the straight part
    bool operator==(const Capsule&) const = default;
};

/// Its base is centred on the origin, and its apex is at +z.
struct Cone {
    double radius = 0;
    double height = 0;
    bool operator==(const Cone&) const = default;
};

/// Solid below z = 0.
struct Plane {
    bool operator==(const Plane&) const = default;
};

struct Segment {
    Vec3 from = Vec3::Zero();
    Vec3 to = Vec3::Zero();
    bool operator==(const Segment&) const = default;
};

/// An (x, z) polygon, extruded evenly along y.
struct Prism {
    std::vector<Vec2> outline;
    double depth = 0;
    bool operator==(const Prism&) const = default;
};

/// A smooth (x, z) curve through its points, extruded evenly along y. It has no thickness.
struct Ribbon {
    std::vector<Vec2> points;
    double depth = 0;
    bool operator==(const Ribbon&) const = default;
};

/// An (r, z) line from the axis back to the axis, turned about z.
struct Lathe {
    std::vector<Vec2> profile;
    bool operator==(const Lathe&) const = default;
};

/// One blade's edge, repeated round z and extruded evenly along it.
struct Bladed {
    int blades = 3;
    double radius = 0; ///< at the blades' tips
    double depth = 0;  ///< from their tips to their roots
    double height = 0;
    double bore = 0; ///< the radius of a hole through the middle
    /// Counter-clockwise: the share of one blade's arc, and the share of the way from root to tip.
    std::vector<Vec2> edge{{0, 0}, {0.9, 1}};
    bool operator==(const Bladed&) const = default;
};

struct Hull {
    std::vector<Vec3> points;
    bool operator==(const Hull&) const = default;
};

struct MeshData;

struct Mesh {
    std::string file;
    double scale = 1;
    std::shared_ptr<const MeshData> data; ///< the file's contents, unscaled
    bool operator==(const Mesh&) const = default;
};

/// A gap in a bowl's wall, down to the rim.
struct BowlExit {
    double azimuth = 0;
    double width = 0;
    bool operator==(const BowlExit&) const = default;
};

enum class BowlProfile { Parabolic, Spherical, Drawn };

/// A solid block of this radius that stands on z = 0 and is hollowed out from above. The wall on
/// its rim has no thickness.
struct Bowl {
    BowlProfile profile = BowlProfile::Parabolic;
    std::vector<Vec2> points; ///< (r, z), for a drawn profile
    double radius = 0;
    double depth = 0;
    double wall = 0;
    std::vector<BowlExit> exits;
    bool operator==(const Bowl&) const = default;
};

struct CompoundPart;

struct Compound {
    std::vector<CompoundPart> parts;
    bool operator==(const Compound&) const;
};

/// The list of shapes. Each has a file in `physics/shapes`, and one in `ui/things/shapes`.
using Shape = std::variant<Sphere, Ellipsoid, Box, Cylinder, Capsule, Cone, Plane, Segment, Prism,
                           Lathe, Hull, Mesh, Compound, Bowl, Ribbon, Bladed>;

struct CompoundPart {
    Shape shape;
    Pose pose;
    bool operator==(const CompoundPart&) const = default;
};

inline bool Compound::operator==(const Compound& other) const {
    return parts == other.parts;
}

} // namespace polhode
