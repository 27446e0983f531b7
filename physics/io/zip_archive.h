#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct zip;

namespace polhode {

/// Reads a zip that is in memory. Failures throw `InputError`, which does not name the file.
class ZipArchive {
public:
    /// `bytes` must outlive the archive. An archive that would unpack to more than the file size
    /// limit is refused.
    explicit ZipArchive(std::string_view bytes);

    const std::vector<std::string>& names() const { return names_; }
    std::string read(const std::string& name) const;

private:
    std::shared_ptr<zip> archive_;
    std::vector<std::string> names_;
};

} // namespace polhode
