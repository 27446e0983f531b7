#pragma once

#include <source_location>
#include <stdexcept>
#include <string>

namespace polhode {

/// Checks an invariant, in every build. It throws rather than aborts, so that a fault of ours stops
/// one run and leaves the user's scene open.
inline void require(bool holds, const char* invariant,
                    std::source_location where = std::source_location::current()) {
    if (!holds) [[unlikely]] {
        throw std::logic_error(std::string("internal error in ") + where.function_name() +
                               ": expected that " + invariant);
    }
}

} // namespace polhode
