#pragma once

#include "physics/core/id.h"
#include "physics/core/math.h"

#include <optional>
#include <string>

namespace polhode {

enum class ForceFrame { World, Body };

/// A steady push and twist on a body, for a span of time.
struct Force {
    Id id = Id::World;
    std::string name;
    Id body = Id::World;
    Vec3 force = Vec3::Zero();
    std::optional<Vec3> point; ///< in the body's frame; its centre of mass when absent
    Vec3 torque = Vec3::Zero();
    ForceFrame frame = ForceFrame::World;
    double from = 0;
    double until = infinity;
    bool operator==(const Force&) const = default;

    /// The first moment after `time` at which it starts or ends.
    double nextSwitch(double time) const {
        return std::min(from > time ? from : infinity, until > time ? until : infinity);
    }
};

} // namespace polhode
