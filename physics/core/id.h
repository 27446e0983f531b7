#pragma once

#include <cstdint>

namespace polhode {

/// Names one thing in a scene for as long as the scene is open, whatever it is called.
/// Ids are not saved.
enum class Id : std::uint32_t { World = 0, Match = 1, FirstThing = 2 };

} // namespace polhode
