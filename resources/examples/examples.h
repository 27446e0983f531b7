#pragma once

#include "physics/scene/scene.h"

#include <string>
#include <vector>

namespace polhode {

struct Example {
    std::string name;
    std::string title;
};

/// The scenes built into both programs.
std::vector<Example> examples();

/// Opens a file, or "example:NAME". A model that cannot be read has a stand-in. Throws
/// `InputError`.
Scene openScene(const std::string& source);

} // namespace polhode
