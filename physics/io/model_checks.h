#pragma once

#include <string>
#include <string_view>

// What is refused before Assimp sees it. Each throws `InputError`, which does not name the file.

namespace polhode {

void checkTriangleCount(std::size_t count);
void refuseLargeObj(std::string_view text);
void refuseShortPly(const std::string& bytes);
void refuseShortStl(std::string_view bytes);

} // namespace polhode
