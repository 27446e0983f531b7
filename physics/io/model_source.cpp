#include "physics/io/model_source.h"

#include "physics/core/error.h"
#include "physics/io/file_bytes.h"
#include "physics/io/model_mending.h"

#include <assimp/MemoryIOWrapper.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <filesystem>

namespace polhode {
namespace {

/// No system opens a longer one, in bytes.
constexpr std::size_t longestPath = 4096;

/// glTF names files by URI, in which "%20" is a space.
std::string percentDecoded(std::string uri) {
    for (std::size_t i = 0; i + 2 < uri.size(); ++i) {
        unsigned byte = 0;
        const char* digits = uri.data() + i + 1;
        if (uri[i] == '%' && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
            uri.replace(i, 3, 1, static_cast<char>(byte));
        }
    }
    return uri;
}

} // namespace

ModelSource::ModelSource(const std::string& file)
    : folder_(file.starts_with(builtInPrefix)
                  ? builtInPrefix
                  : std::filesystem::path(file).remove_filename().string()),
      name_(file.substr(folder_.size())),
      contents_{{file, mendedForAssimp(file, readFileBytes(file))}} {}

/// A model often refers to a file by its path on the author's computer, but ships with that file
/// beside it. So each suffix of the path is tried in the model's folder, longest first.
std::optional<std::string> ModelSource::find(std::string name) const {
    std::ranges::replace(name, '\\', '/');
    name = std::filesystem::path(name).lexically_normal().generic_string();
    if (std::filesystem::path(name).is_absolute() && !isInMemory(folder_) && isFile(name)) {
        return name;
    }
    for (std::size_t at = 0; at < std::min(name.size(), longestPath); ++at) {
        if (name[at] == '/' || (at > 0 && name[at - 1] != '/')) {
            continue;
        }
        for (const std::string& path :
             {folder_ + name.substr(at), folder_ + percentDecoded(name.substr(at))}) {
            if (isFile(path)) {
                return path;
            }
        }
    }
    return {};
}

std::shared_ptr<const Picture> ModelSource::picture(const std::string& name) {
    const auto [place, isNew] = pictures_.try_emplace(name);
    if (!isNew) {
        return place->second;
    }
    try {
        if (const std::optional<std::string> path = find(name)) {
            place->second = std::make_shared<const Picture>(Picture{*path, readFileBytes(*path)});
        } else {
            warnings_.push_back(fmt::format("the texture {} is missing", name));
        }
    } catch (const InputError& error) {
        warnings_.emplace_back(error.what());
    }
    return place->second;
}

std::vector<std::string> ModelSource::sideFiles() const {
    std::vector<std::string> files;
    for (const auto& [path, bytes] : contents_) {
        if (path != folder_ + name_ && !bytes.empty()) {
            files.push_back(path);
        }
    }
    for (const auto& [name, picture] : pictures_) {
        if (picture) {
            files.push_back(picture->name);
        }
    }
    return files;
}

Assimp::IOStream* ModelSource::Open(const char* name, const char* /*mode*/) {
    const std::optional<std::string> path = find(name);
    if (!path) {
        if (std::string_view(name).ends_with(".mtl") && warnings_.empty()) {
            warnings_.push_back(fmt::format("the material file {} is missing", name));
        }
        return nullptr;
    }
    const auto [place, isNew] = contents_.try_emplace(*path);
    try {
        if (isNew) {
            place->second = mendedForAssimp(*path, readFileBytes(*path));
        }
    } catch (const InputError& error) {
        warnings_.emplace_back(error.what());
    }
    const std::string& bytes = place->second;
    if (bytes.empty()) {
        return nullptr;
    }
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                      bytes.size());
}

void ModelSource::Close(Assimp::IOStream* stream) {
    delete stream;
}

} // namespace polhode
