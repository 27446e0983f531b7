#pragma once

#include "physics/io/json_text.h"
#include "physics/run/replay/recording.h"

namespace polhode::ui {

/// Every channel that the scene still has, thinned evenly if there would be over a million numbers.
/// Null if nothing is recorded.
Json storedRun(const Scene& scene, const Recording& run);

/// Its samples hold only channels and centres of mass. Throws.
Recording runIn(const Scene& scene, const Json& json, std::size_t budget);

} // namespace polhode::ui
