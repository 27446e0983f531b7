#pragma once

#include "physics/core/id.h"
#include "physics/core/math.h"

#include <optional>
#include <string>

namespace polhode {

enum class JointType { Rod, Rope, Pulley, Spring, Ball, Weld, Hinge, Slider };

struct Motor {
    double speed = 0;
    double maxEffort = infinity;
    bool operator==(const Motor&) const = default;
};

/// Each type uses only its own keys. An absent length or anchor is "as placed".
struct Joint {
    Id id = Id::World;
    std::string name;
    JointType type = JointType::Rod;
    Id a = Id::World;
    Id b = Id::World;
    Vec3 anchorA = Vec3::Zero();
    std::optional<Vec3> anchorB;
    std::optional<bool> collide;  ///< by type when absent
    std::optional<double> length; ///< a spring's rest length too
    Vec3 overA = Vec3::Zero();
    Vec3 overB = Vec3::Zero();
    double stiffness = 0;
    double damping = 0;
    Vec3 axis = Vec3::UnitZ();
    double start = 0;
    std::optional<Vec2> limits;
    std::optional<Motor> motor;
    bool operator==(const Joint&) const = default;

    bool letsBodiesCollide() const {
        using enum JointType;
        return collide.value_or(type == Spring || type == Rope || type == Pulley);
    }
};

} // namespace polhode
