#include "physics/io/file_bytes.h"

#include "physics/core/error.h"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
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
    std::ostringstream bytes;
    errno = 0;
    if (!(bytes << std::ifstream(path, std::ios::binary).rdbuf())) {
        throw InputError(path, errno == 0
                                   ? "the file is empty"
                                   : "cannot read: " + std::generic_category().message(errno));
    }
    return std::move(bytes).str();
}

} // namespace polhode
