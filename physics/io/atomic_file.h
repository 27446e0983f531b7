#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace polhode {

/// Replaces a file all at once, or not at all: the text goes to a temporary file beside it until
/// `commit`. Failures throw `std::runtime_error`, naming the file and the cause.
class AtomicFile {
public:
    explicit AtomicFile(std::filesystem::path file);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    std::ostream& stream() { return stream_; }
    void commit();

private:
    [[noreturn]] void fail(std::error_code cause = {errno, std::generic_category()}) const;

    std::filesystem::path file_;
    std::filesystem::path target_;    ///< `file_` with its links followed
    std::filesystem::path temporary_; ///< empty for a device or a pipe, which is appended to
    std::ofstream stream_;
};

/// Installs handlers that delete open temporary files when the program is told to stop. Call it
/// from `main`.
void removeTemporariesOnSignals();

} // namespace polhode
