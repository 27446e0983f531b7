#include "physics/io/atomic_file.h"

#include "physics/system/system.h"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <random>
#include <system_error>

namespace polhode {
namespace {

using NativePath = const std::filesystem::path::value_type*;

/// Paths of the open temporary files, for the signal handler. There are more slots than the program
/// ever needs at once.
std::array<std::atomic<NativePath>, 16> openTemporaries;

void exchangeTemporary(NativePath from, NativePath to) {
    for (std::atomic<NativePath>& slot : openTemporaries) {
        if (NativePath expected = from; slot.compare_exchange_strong(expected, to)) {
            return;
        }
    }
}

extern "C" void removeTemporariesAndDie(int signal) {
    for (const std::atomic<NativePath>& slot : openTemporaries) {
        if (NativePath path = slot) {
            os::removeFile(path);
        }
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// Follows links, even to a file that is not there yet. Empty if they lead to a file that this
/// process has open, as /dev/stderr does.
std::filesystem::path followLinks(std::filesystem::path path) {
    constexpr int mostLinks = 40;
    std::error_code error;
    for (int i = 0; i < mostLinks && is_symlink(path, error); ++i) {
        const std::filesystem::path folder = weakly_canonical(absolute(path).parent_path(), error);
        if (os::listsOpenFiles(folder)) {
            return {};
        }
        path = folder / read_symlink(path, error);
    }
    return absolute(path, error);
}

} // namespace

void removeTemporariesOnSignals() {
    os::handleStopSignals(removeTemporariesAndDie);
}

AtomicFile::AtomicFile(std::filesystem::path file)
    : file_(std::move(file)), target_(followLinks(file_)) {
    std::error_code ignored;
    const std::filesystem::file_status old = status(file_, ignored);
    if (target_.empty() || (exists(old) && !is_regular_file(old))) {
        stream_.open(file_, std::ios::binary | std::ios::app);
    } else if (!exists(old) || os::mayWrite(file_)) {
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
    if (exists(old) && !temporary_.empty()) {
        os::copyOwner(file_, temporary_);
        permissions(temporary_, old.permissions(), ignored);
    }
}

AtomicFile::~AtomicFile() {
    if (!temporary_.empty()) {
        stream_.close();                    // some systems will not remove an open file
        os::removeFile(temporary_.c_str()); // does nothing after a commit
        exchangeTemporary(temporary_.c_str(), nullptr);
    }
}

void AtomicFile::commit() {
    stream_.close();
    if (!stream_) {
        fail();
    }
    if (!temporary_.empty()) {
        // Without the flush, a power cut could leave an empty file.
        if (!os::flushToDisk(temporary_)) {
            fail();
        }
        std::error_code error;
        rename(temporary_, target_, error);
        if (error) {
            fail(error);
        }
        os::flushToDisk(target_.parent_path()); // not every file system supports this
    }
}

void AtomicFile::fail(std::error_code cause) const {
    throw std::runtime_error(fmt::format("{}: cannot write: {}", file_.string(), cause.message()));
}

} // namespace polhode
