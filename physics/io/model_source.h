#pragma once

#include "physics/geometry/mesh_data.h"

#include <assimp/IOSystem.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace polhode {

/// Assimp's file system: supplies a model and the files that it refers to, from disk or memory.
class ModelSource : public Assimp::IOSystem {
public:
    /// Throws `InputError` if the model cannot be read.
    explicit ModelSource(const std::string& file);

    /// The file name to pass to Assimp.
    const std::string& name() const { return name_; }
    const std::string& bytes() const { return contents_.at(folder_ + name_); }
    /// Null, with a warning, if there is no such file.
    std::shared_ptr<const Picture> picture(const std::string& name);
    /// The other files that have been read.
    std::vector<std::string> sideFiles() const;
    const std::vector<std::string>& warnings() const { return warnings_; }

    bool Exists(const char* name) const override { return find(name).has_value(); }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* mode) override;
    void Close(Assimp::IOStream* stream) override;

private:
    std::optional<std::string> find(std::string name) const;

    std::string folder_; ///< ends in "/" or ":", or is empty, so a name can be appended
    std::string name_;
    std::map<std::string, std::string> contents_;
    std::map<std::string, std::shared_ptr<const Picture>> pictures_;
    std::vector<std::string> warnings_;
};

} // namespace polhode
