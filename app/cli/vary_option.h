#pragma once

#include "physics/analysis/scene_number.h"

#include <optional>

namespace polhode::cli {

/// The text of a `--vary`: "PATH", or "PATH=RANGE".
struct Varied {
    SceneNumber number;
    std::optional<std::string> range;
};

/// Names may hold "=", so the name is matched first. Throws `InputError`.
Varied parseVaried(const Scene& scene, const std::string& text);

/// In SI units; absent where nothing is written.
struct RangeEnds {
    std::optional<double> from;
    std::optional<double> to;
};

/// Reads "FROM..TO". A unit on one end serves both, as in "1..5 mm". Throws `InputError`.
RangeEnds parseRangeEnds(std::string_view text, Dimension dimension);

} // namespace polhode::cli
