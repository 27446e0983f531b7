#pragma once

#include <string>
#include <string_view>

namespace polhode {

/// A path that starts so names something built into the program.
inline constexpr std::string_view builtInPrefix = "example:";

/// Makes "example:NAME" readable. `bytes` must last as long as the program.
void addBuiltInFile(const std::string& name, std::string_view bytes);

bool isFile(const std::string& path);

/// All of a file on disk or built in. Throws `InputError` with the path and the cause.
std::string readFileBytes(const std::string& path);

/// Throws `InputError` for more than any reader takes.
void checkFileSize(const std::string& place, std::size_t bytes);

} // namespace polhode
