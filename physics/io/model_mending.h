#pragma once

#include <string>

namespace polhode {

/// Rewrites the valid constructs in a model or MTL file that Assimp 5.2 fails on.
std::string mendedForAssimp(const std::string& name, std::string bytes);

} // namespace polhode
