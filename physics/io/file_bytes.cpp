#include "physics/io/file_bytes.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <system_error>

namespace polhode {
namespace {

struct FilesInMemory {
    std::mutex mutex;
    std::map<std::string, std::string_view, std::less<>> byPath;
    std::set<std::string> packed; ///< their bytes
};

FilesInMemory& filesInMemory() {
    static FilesInMemory files;
    return files;
}

std::optional<std::string_view> bytesInMemory(const std::string& path) {
    FilesInMemory& files = filesInMemory();
    const std::scoped_lock lock(files.mutex);
    const auto found = files.byPath.find(path);
    return found == files.byPath.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

void addBuiltInFile(const std::string& name, std::string_view bytes) {
    FilesInMemory& files = filesInMemory();
    const std::scoped_lock lock(files.mutex);
    files.byPath.emplace(std::string(builtInPrefix) + name, bytes);
}

void addPackedFile(const std::string& name, std::string bytes) {
    FilesInMemory& files = filesInMemory();
    const std::scoped_lock lock(files.mutex);
    files.byPath[std::string(packedPrefix) + name] = *files.packed.insert(std::move(bytes)).first;
}

bool isInMemory(std::string_view path) {
    return path.starts_with(builtInPrefix) || path.starts_with(packedPrefix);
}

std::vector<std::string> filesInMemoryUnder(std::string_view start) {
    FilesInMemory& files = filesInMemory();
    const std::scoped_lock lock(files.mutex);
    std::vector<std::string> paths;
    for (auto file = files.byPath.lower_bound(start);
         file != files.byPath.end() && file->first.starts_with(start); ++file) {
        paths.push_back(file->first);
    }
    return paths;
}

bool isFile(const std::string& path) {
    std::error_code error;
    return bytesInMemory(path) || std::filesystem::is_regular_file(path, error);
}

std::string readFileBytes(const std::string& path) {
    if (const std::optional<std::string_view> bytes = bytesInMemory(path)) {
        return std::string(*bytes);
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
