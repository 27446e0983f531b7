#pragma once

#include "physics/core/id.h"

#include <compare>
#include <string>

namespace polhode {

/// One number over time, such as `red.velocity.x`. The subject goes by id, so renaming is safe.
struct Channel {
    Id subject = Id::World;
    std::string quantity;
    auto operator<=>(const Channel&) const = default;
};

} // namespace polhode
