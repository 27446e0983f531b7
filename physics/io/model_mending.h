#pragma once

#include <string>

namespace polhode {

/// Rewrites what is sound in a model's file, or its MTL file, but would make Assimp 5.2 fail.
std::string mendedForAssimp(const std::string& name, std::string bytes);

} // namespace polhode
