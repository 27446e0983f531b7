#pragma once

#include "physics/core/id.h"
#include "physics/core/math.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace polhode {

/// Holds its anchors a fixed distance apart.
struct Rod {
    bool operator==(const Rod&) const = default;
};

/// Holds its anchors no more than a distance apart.
struct Rope {
    bool operator==(const Rope&) const = default;
};

/// A rope whose two legs hang from points of the world.
struct Pulley {
    Vec3 overA = Vec3::Zero();
    Vec3 overB = Vec3::Zero();
    bool operator==(const Pulley&) const = default;
};

struct Spring {
    double stiffness = 0;
    double damping = 0;
    bool operator==(const Spring&) const = default;
};

/// Holds its anchors together, and lets the bodies turn any way.
struct BallJoint {
    bool operator==(const BallJoint&) const = default;
};

struct Weld {
    bool operator==(const Weld&) const = default;
};

struct Motor {
    double speed = 0;
    double maxEffort = infinity;
    bool operator==(const Motor&) const = default;
};

enum class AxisMotion { Turning, Sliding };

/// Leaves one motion free, about or along an axis. Its numbers are angles or lengths to match.
template <AxisMotion>
struct AxisJoint {
    Vec3 axis = Vec3::UnitZ(); ///< in a's frame
    double start = 0;          ///< its reading as placed
    std::optional<Vec2> limits;
    double damping = 0;
    std::optional<Motor> motor;
    double stiffness = 0;
    std::optional<double> rest; ///< of its spring; `start` when absent
    bool operator==(const AxisJoint&) const = default;
};

using Hinge = AxisJoint<AxisMotion::Turning>;
using Slider = AxisJoint<AxisMotion::Sliding>;

/// Ties the coordinates of two hinges or sliders, which are its joint's `a` and `b`.
struct Gear {
    double ratio = -1;
    bool operator==(const Gear&) const = default;
};

enum class TrackEnds { Stop, Fly };

/// Keeps a's anchor on a smooth curve that b carries.
struct Track {
    std::vector<Vec3> path;
    bool closed = false;
    double friction = 0;
    bool turns = false; ///< a turns with the curve, as a car does
    TrackEnds ends = TrackEnds::Stop;
    bool operator==(const Track&) const = default;
};

/// The list of joints. Each has a file in `physics/joints`, and one in `ui/things/joints`.
using JointType =
    std::variant<Rod, Rope, Pulley, Spring, BallJoint, Weld, Hinge, Slider, Gear, Track>;

/// An absent length or anchor is "as placed": it follows from where the scene puts the bodies.
struct Joint {
    Id id = Id::World;
    std::string name;
    JointType type;
    Id a = Id::World;
    Id b = Id::World;
    Vec3 anchorA = Vec3::Zero();
    std::optional<Vec3> anchorB;
    std::optional<bool> collide;  ///< by type when absent
    std::optional<double> length; ///< of a type that has one; a spring's at rest
    double strength = infinity;
    bool operator==(const Joint&) const = default;

    template <class Type>
    bool is() const {
        return std::holds_alternative<Type>(type);
    }
};

} // namespace polhode
