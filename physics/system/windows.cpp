#include "physics/system/system.h"

#ifdef _WIN32

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>
#include <windows.h>

#include <csignal>
#include <new>
#include <system_error>

namespace polhode::os {

void* allocatePages(std::size_t bytes) {
    void* pages = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (pages == nullptr) {
        throw std::bad_alloc();
    }
    return pages;
}

void freePages(void* pages, std::size_t /*bytes*/) {
    VirtualFree(pages, 0, MEM_RELEASE);
}

bool flushToDisk(const std::filesystem::path& path) {
    const int descriptor = _wopen(path.c_str(), _O_WRONLY | _O_NOINHERIT);
    if (descriptor < 0) {
        return false;
    }
    const bool flushed = _commit(descriptor) == 0;
    return _close(descriptor) == 0 && flushed;
}

bool mayWrite(const std::filesystem::path& file) {
    constexpr int writing = 2;
    return _waccess(file.c_str(), writing) == 0;
}

/// A new file takes its access list from its folder.
void copyOwner(const std::filesystem::path& /*from*/, const std::filesystem::path& /*to*/) {}

bool listsOpenFiles(const std::filesystem::path& /*folder*/) {
    return false;
}

void removeFile(const wchar_t* file) {
    DeleteFileW(file);
}

void handleStopSignals(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM, SIGBREAK}) {
        if (std::signal(signal, handler) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
}

bool isTerminal(std::FILE* stream) {
    return _isatty(_fileno(stream)) != 0;
}

std::FILE* nullStream() {
    static std::FILE* const stream = std::fopen("NUL", "w");
    return stream;
}

void lowerThreadPriority() {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

void* loadLibrary(const std::string& stem, int version) {
    const std::string name = fmt::format("{}-{}.dll", stem, version);
    // Not from the working folder, which may hold anyone's files.
    HMODULE library = LoadLibraryExA(name.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (library == nullptr) {
        throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), name);
    }
    return library;
}

void* findFunction(void* library, const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

} // namespace polhode::os

#endif
