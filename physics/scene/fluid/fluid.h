#pragma once

#include "physics/core/id.h"
#include "physics/core/math.h"

#include <string>

namespace polhode {

/// An upright box of still fluid. It has no walls, and its level does not rise.
struct Fluid {
    Id id = Id::World;
    std::string name;
    Vec3 position = Vec3::Zero(); ///< the middle of its surface
    Vec3 size = Vec3::Ones();
    double density = 1000;
    double viscosity = 0;
    bool operator==(const Fluid&) const = default;

    Bounds bounds() const {
        const Vec3 half(size.x() / 2, size.y() / 2, 0);
        return {position - half - size.z() * Vec3::UnitZ(), position + half};
    }
};

} // namespace polhode
