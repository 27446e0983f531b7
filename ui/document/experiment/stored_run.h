#pragma once

#include "physics/io/json_text.h"
#include "ui/document/kept_runs.h"

namespace polhode::ui {

/// Every channel that the scene still has, thinned evenly if there would be over a million numbers
/// in all. Null if there are no runs.
Json storedRuns(const Scene& scene, const std::vector<KeptRun>& runs);
/// Their samples hold only channels and centres of mass. Throws.
std::vector<KeptRun> runsIn(const Scene& scene, const Json& json, std::size_t budget);

} // namespace polhode::ui
