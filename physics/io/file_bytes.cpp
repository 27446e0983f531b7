#include "physics/io/file_bytes.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <map>
#include <system_error>

namespace polhode {
namespace {

std::map<std::string, std::string_view>& builtInFiles() {
    static std::map<std::string, std::string_view> files;
    return files;
}

} // namespace

void addBuiltInFile(const std::string& name, std::string_view bytes) {
    builtInFiles().emplace(std::string(builtInPrefix) + name, bytes);
}

bool isFile(const std::string& path) {
    std::error_code error;
    return builtInFiles().contains(path) || std::filesystem::is_regular_file(path, error);
}

std::string readFileBytes(const std::string& path) {
    if (const auto known = builtInFiles().find(path); known != builtInFiles().end()) {
        return std::string(known->second);
    }
    // In blocks, since a pipe or a device has no size beforehand, and may have no end.
    std::string bytes;
    std::array<char, 1 << 16> block{};
    std::ifstream file(path, std::ios::binary);
    while (file.read(block.data(), block.size()).gcount() > 0) {
        bytes.append(block.data(), file.gcount());
        checkFileSize(path, bytes.size());
    }
    if (!file.eof()) {
        throw InputError(path, "cannot read: " + std::generic_category().message(errno));
    }
    if (bytes.empty()) {
        throw InputError(path, "the file is empty");
    }
    return bytes;
}

void checkFileSize(const std::string& place, std::size_t bytes) {
    if (bytes > mostFileBytes) {
        throw InputError(place,
                         fmt::format("a file may be {} MB at most", mostFileBytes / 1'000'000));
    }
}

} // namespace polhode
