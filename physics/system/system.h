#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>

/// All that differs between operating systems. Nothing else includes a system's own headers.
namespace polhode::os {

/// Fresh pages, huge ones where the system has them. Throws `std::bad_alloc`.
void* allocatePages(std::size_t bytes);
void freePages(void* pages, std::size_t bytes);

/// Waits until a file, or a folder's list of files, is on the disk. A failure sets `errno`.
bool flushToDisk(const std::filesystem::path& path);

/// Whether this user may write to a file that exists. A refusal sets `errno`.
bool mayWrite(const std::filesystem::path& file);

/// Gives `to` the owner and group of `from`, as far as the user and the file system can.
void copyOwner(const std::filesystem::path& from, const std::filesystem::path& to);

/// Whether the entries of a folder stand for the files that this process has open.
bool listsOpenFiles(const std::filesystem::path& folder);

/// It is safe in a signal handler.
void removeFile(const std::filesystem::path::value_type* file);

/// Sets the handler of each signal that asks a program to stop, unless it is ignored, as under
/// nohup. A file that passes its size limit becomes a write error like any other.
void handleStopSignals(void (*handler)(int));

bool isTerminal(std::FILE* stream);

/// Discards what is written to it. It stays open.
std::FILE* nullStream();

/// Lets the window have most of a core that it shares with the calling thread.
void lowerThreadPriority();

/// Loads a library for good, by a stem such as "swscale" and its major version. Throws
/// `std::runtime_error` with the system's reason.
void* loadLibrary(const std::string& stem, int version);

/// Null if the library lacks it.
void* findFunction(void* library, const char* name);

} // namespace polhode::os
