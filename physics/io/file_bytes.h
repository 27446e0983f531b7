#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace polhode {

/// Prefix of the paths of files that are built into the program.
inline constexpr std::string_view builtInPrefix = "example:";

/// Makes "example:NAME" readable. `bytes` must last as long as the program.
void addBuiltInFile(const std::string& name, std::string_view bytes);

/// Prefix of the paths of files that are embedded in a scene.
inline constexpr std::string_view packedPrefix = "packed:";

/// Makes "packed:NAME" readable for as long as the program runs.
void addPackedFile(const std::string& name, std::string bytes);

/// Whether the path is that of a built-in or a packed file.
bool isInMemory(std::string_view path);
std::vector<std::string> filesInMemoryUnder(std::string_view start);

bool isFile(const std::string& path);

/// All of a file on disk or in memory. Throws `InputError` with the path and the cause.
std::string readFileBytes(const std::string& path);

/// Throws `InputError` if `bytes` exceeds the size limit for input files.
void checkFileSize(const std::string& place, std::size_t bytes);

} // namespace polhode
