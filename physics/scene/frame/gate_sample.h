#pragma once

#include "physics/core/id.h"

#include <limits>

namespace polhode {

/// What a light gate has seen so far. A reading is NaN until there has been something to read.
struct GateSample {
    static constexpr double unread = std::numeric_limits<double>::quiet_NaN();

    Id id = Id::World;
    int count = 0;
    int blockers = 0;         ///< the bodies that are in the light now
    double time = unread;     ///< at which the last body entered the light
    double speed = unread;    ///< of that body then
    double duration = unread; ///< for which the last body to leave was in the light
    double interval = unread; ///< between the last two entries
    double period = unread;   ///< between the last entry and the last but two
};

} // namespace polhode
