#pragma once

#include <string>
#include <string_view>

// Checks that reject oversized or truncated models before Assimp reads them. Each throws an
// `InputError` that does not name the file.

namespace polhode {

void checkTriangleCount(std::size_t count);
void refuseLargeObj(std::string_view text);
void refuseShortPly(const std::string& bytes);
void refuseShortStl(std::string_view bytes);

} // namespace polhode
