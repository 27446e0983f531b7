#pragma once

#include "physics/core/id.h"
#include "physics/core/math.h"
#include "physics/scene/surface.h"

#include <array>
#include <string>
#include <variant>
#include <vector>

namespace polhode {

/// A sheet in its own x-z plane.
struct Cloth {
    Vec2 size = Vec2::Zero();
    std::array<int, 2> nodes{};
    bool inextensible = false;
    double dragCoefficient = 1.2;
    double bendingStiffness = 0; ///< N m
    bool operator==(const Cloth&) const = default;
};

/// A rim of nodes and a hub, which stay in their own x-z plane.
struct SoftRing {
    double radius = 0;
    int nodes = 0; ///< on the rim
    bool operator==(const SoftRing&) const = default;
};

/// A rod, sheet or block. Along an axis with one node, its size is that of its cross-section.
struct Lattice {
    Vec3 size = Vec3::Zero();
    std::array<int, 3> nodes{};
    bool operator==(const Lattice&) const = default;
};

using SoftForm = std::variant<Cloth, SoftRing, Lattice>;

enum class PinPattern { None, Top, Left, Corners, Edges, All };
using Pins = std::variant<PinPattern, std::vector<int>>;

using NodePair = std::array<int, 2>;

/// Nodes count from 0: x fastest, then y, then z. A ring's hub comes last.
struct SoftBody {
    Id id = Id::World;
    std::string name;
    SoftForm form;
    Pose pose; ///< of its centre
    Vec3 velocity = Vec3::Zero();
    double mass = 0;
    double stiffness = 0; ///< N/m for a cloth or a ring, and Pa for a lattice
    double dampingRatio = 0.1;
    double thickness = 0.002;
    Material material;
    Appearance appearance;
    Pins pinned = PinPattern::None;
    std::vector<NodePair> cuts;
    /// Node positions of a deformed start, in the body's frame; empty, or one for each node.
    std::vector<Vec3> nodePositions;
    /// Node velocities in the body's frame, added to `velocity`; empty, or one for each node.
    std::vector<Vec3> nodeVelocities;
    bool operator==(const SoftBody&) const = default;
};

const Table& softBodyTable();

/// The size at rest, along the body's own axes. A cloth and a ring have no depth.
Vec3 sizeOfForm(const SoftForm& form);

} // namespace polhode
