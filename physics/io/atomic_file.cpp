#include "physics/io/atomic_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <random>
#include <system_error>

namespace polhode {
namespace {

/// Paths of the open temporary files, for the signal handler. There are more slots than the program
/// ever needs at once.
std::array<std::atomic<const char*>, 16> openTemporaries;

void exchangeTemporary(const char* from, const char* to) {
    for (std::atomic<const char*>& slot : openTemporaries) {
        if (const char* expected = from; slot.compare_exchange_strong(expected, to)) {
            return;
        }
    }
}

extern "C" void removeTemporariesAndDie(int signal) {
    for (const std::atomic<const char*>& slot : openTemporaries) {
        if (const char* path = slot) {
            ::unlink(path);
        }
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// Without this, a power cut could leave an empty file, or the old one.
bool flushToDisk(const std::filesystem::path& path, int access) {
    const int descriptor = ::open(path.c_str(), access | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    const bool flushed = ::fsync(descriptor) == 0;
    return ::close(descriptor) == 0 && flushed;
}

/// Follows links, even to a file that is not there yet. Empty if they lead to a file that this
/// process has open, as /dev/stderr does.
std::filesystem::path followLinks(std::filesystem::path path) {
    constexpr int mostLinks = 40;
    std::error_code error;
    for (int i = 0; i < mostLinks && is_symlink(path, error); ++i) {
        const std::filesystem::path folder = weakly_canonical(absolute(path).parent_path(), error);
        if (folder.native().starts_with("/proc/")) {
            return {};
        }
        path = folder / read_symlink(path, error);
    }
    return absolute(path, error);
}

} // namespace

void removeTemporariesOnSignals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, removeTemporariesAndDie) == SIG_IGN) {
            std::signal(signal, SIG_IGN); // as under nohup
        }
    }
}

AtomicFile::AtomicFile(std::filesystem::path file)
    : file_(std::move(file)), target_(followLinks(file_)) {
    struct stat old{};
    const bool exists = ::stat(file_.c_str(), &old) == 0;
    if (target_.empty() || (exists && !S_ISREG(old.st_mode))) {
        stream_.open(file_, std::ios::binary | std::ios::app);
    } else if (!exists || ::access(file_.c_str(), W_OK) == 0) {
        temporary_ = target_.parent_path() / fmt::format(".polhode-{:08x}", std::random_device{}());
        exchangeTemporary(nullptr, temporary_.c_str());
        stream_.open(temporary_, std::ios::binary);
    }
    if (!stream_.is_open()) {
        exchangeTemporary(temporary_.c_str(), nullptr);
        fail();
    }
    // Keep the old owner and permissions where possible. The user may lack the right, or the file
    // system (a memory stick) may not store them, so a failure is ignored.
    if (exists && !temporary_.empty()) {
        if (::chown(temporary_.c_str(), old.st_uid, old.st_gid) != 0) {
            std::ignore = ::chown(temporary_.c_str(), static_cast<uid_t>(-1), old.st_gid);
        }
        ::chmod(temporary_.c_str(), old.st_mode & ALLPERMS);
    }
}

AtomicFile::~AtomicFile() {
    if (!temporary_.empty()) {
        ::unlink(temporary_.c_str()); // does nothing after a commit
        exchangeTemporary(temporary_.c_str(), nullptr);
    }
}

void AtomicFile::commit() {
    stream_.close();
    if (!stream_) {
        fail();
    }
    if (!temporary_.empty()) {
        if (!flushToDisk(temporary_, O_WRONLY) ||
            std::rename(temporary_.c_str(), target_.c_str()) != 0) {
            fail();
        }
        flushToDisk(target_.parent_path(), O_RDONLY); // not every file system supports this
    }
}

void AtomicFile::fail() const {
    const std::string cause = std::generic_category().message(errno);
    throw std::runtime_error(fmt::format("{}: cannot write: {}", file_.string(), cause));
}

} // namespace polhode
