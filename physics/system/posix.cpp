#include "physics/system/system.h"

#ifndef _WIN32

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <new>
#include <stdexcept>
#include <tuple>

#ifdef __APPLE__
#include <pthread/qos.h>
#endif

namespace polhode::os {

void* allocatePages(std::size_t bytes) {
    void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) {
        throw std::bad_alloc();
    }
#ifdef MADV_HUGEPAGE
    madvise(pages, bytes, MADV_HUGEPAGE); // only advice, so a refusal does no harm
#endif
    return pages;
}

void freePages(void* pages, std::size_t bytes) {
    munmap(pages, bytes);
}

bool flushToDisk(const std::filesystem::path& path) {
    std::error_code error;
    const int access = is_directory(path, error) ? O_RDONLY : O_WRONLY;
    const int descriptor = ::open(path.c_str(), access | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    const bool flushed = ::fsync(descriptor) == 0;
    return ::close(descriptor) == 0 && flushed;
}

bool mayWrite(const std::filesystem::path& file) {
    return ::access(file.c_str(), W_OK) == 0;
}

void copyOwner(const std::filesystem::path& from, const std::filesystem::path& to) {
    struct stat old{};
    if (::stat(from.c_str(), &old) == 0 && ::chown(to.c_str(), old.st_uid, old.st_gid) != 0) {
        std::ignore = ::chown(to.c_str(), static_cast<uid_t>(-1), old.st_gid);
    }
}

bool listsOpenFiles(const std::filesystem::path& folder) {
    return folder.native().starts_with("/proc/") || folder == "/dev/fd";
}

void removeFile(const char* file) {
    ::unlink(file);
}

void handleStopSignals(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, handler) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
    std::signal(SIGXFSZ, SIG_IGN);
}

bool isTerminal(std::FILE* stream) {
    return ::isatty(::fileno(stream)) != 0;
}

std::FILE* nullStream() {
    static std::FILE* const stream = std::fopen("/dev/null", "w");
    return stream;
}

void lowerThreadPriority() {
#ifdef __APPLE__
    pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0);
#elif defined(__linux__)
    // A tenth of the window's share. An idle priority would starve behind a software renderer.
    // Linux keeps it for each thread, and the threads that this one starts inherit it.
    constexpr int niceness = 10;
    std::ignore = ::nice(niceness);
#endif
}

void* loadLibrary(const std::string& stem, int version) {
#ifdef __APPLE__
    const std::string name = fmt::format("lib{}.{}.dylib", stem, version);
#else
    const std::string name = fmt::format("lib{}.so.{}", stem, version);
#endif
    void* library = ::dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (library == nullptr) {
        throw std::runtime_error(::dlerror());
    }
    return library;
}

void* findFunction(void* library, const char* name) {
    return ::dlsym(library, name);
}

} // namespace polhode::os

#endif
