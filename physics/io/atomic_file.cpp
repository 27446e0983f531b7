#include "physics/io/atomic_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

namespace polhode {
namespace {

/// Without this, a power cut after the rename could leave an empty file.
bool flushToDisk(const std::filesystem::path& file) {
    const int descriptor = ::open(file.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    const bool flushed = ::fsync(descriptor) == 0;
    return ::close(descriptor) == 0 && flushed;
}

} // namespace

AtomicFile::AtomicFile(std::filesystem::path file) : file_(std::move(file)), target_(file_) {
    std::error_code absent;
    const auto status = std::filesystem::status(file_, absent);
    if (is_regular_file(status)) {
        if (::access(file_.c_str(), W_OK) != 0) {
            fail();
        }
        target_ = canonical(file_);
    }
    if (is_regular_file(status) || !exists(status)) {
        temporary_ = target_.parent_path() / fmt::format(".polhode-{:08x}", std::random_device{}());
    }
    stream_.open(temporary_.empty() ? file_ : temporary_, std::ios::binary);
    if (!stream_) {
        fail();
    }
    if (is_regular_file(status)) {
        std::error_code unsupported; // as on a memory stick, which is no reason not to save
        permissions(temporary_, status.permissions(), unsupported);
    }
}

AtomicFile::~AtomicFile() {
    if (!temporary_.empty()) {
        std::error_code ignored;
        std::filesystem::remove(temporary_, ignored);
    }
}

void AtomicFile::commit() {
    stream_.close();
    if (!stream_) {
        fail();
    }
    if (!temporary_.empty() &&
        (!flushToDisk(temporary_) || std::rename(temporary_.c_str(), target_.c_str()) != 0)) {
        fail();
    }
    temporary_.clear();
}

void AtomicFile::fail() const {
    const std::string cause = std::generic_category().message(errno);
    throw std::runtime_error(fmt::format("{}: cannot write: {}", file_.string(), cause));
}

} // namespace polhode
