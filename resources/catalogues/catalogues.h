#pragma once

#include "physics/scene/top/catalogue.h"

#include <filesystem>

namespace polhode {

/// The parts and tops that come with both programs.
const Catalogue& builtInCatalogue();

/// Where the user's own are kept. It need not exist.
std::filesystem::path usualLibraryFile();

} // namespace polhode
