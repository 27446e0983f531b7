#include "physics/io/zip_archive.h"

#include "physics/core/error.h"
#include "physics/io/file_bytes.h"

#include <zip.h>

namespace polhode {

ZipArchive::ZipArchive(std::string_view bytes) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    zip_t* opened = zip_open_from_source(source, ZIP_RDONLY, nullptr);
    if (opened == nullptr) {
        zip_source_free(source);
        throw InputError("", "it is cut short, or is not a zip archive as its name says");
    }
    archive_.reset(opened, zip_discard);
    std::size_t total = 0;
    zip_stat_t entry;
    for (zip_uint64_t i = 0; zip_stat_index(opened, i, 0, &entry) == 0; ++i) {
        checkFileSize("unpacked", entry.size);
        checkFileSize("unpacked", total += entry.size);
        names_.emplace_back(entry.name);
    }
}

std::string ZipArchive::read(const std::string& name) const {
    zip_stat_t entry;
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen(archive_.get(), name.c_str(), 0), zip_fclose);
    if (!file || zip_stat(archive_.get(), name.c_str(), 0, &entry) != 0) {
        throw InputError(name, zip_strerror(archive_.get()));
    }
    // The checksum is tested only on reading past the end.
    std::string bytes(entry.size, '\0');
    char beyond = 0;
    if (zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
        zip_fread(file.get(), &beyond, 1) != 0) {
        throw InputError(name, "it is damaged");
    }
    return bytes;
}

} // namespace polhode
