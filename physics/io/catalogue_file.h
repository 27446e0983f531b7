#pragma once

#include "physics/scene/top/catalogue.h"

#include <filesystem>

namespace polhode {

/// A top may name a part of the same text in place of spelling it out. Throws `InputError` with
/// the place and the cause.
Catalogue parseCatalogue(std::string_view text);

/// Tops are spelt out, so that they outlive the parts they were built from.
std::string formatCatalogue(const Catalogue& catalogue);

/// Throws `InputError` with the file, the place and the cause.
Catalogue readCatalogueFile(const std::filesystem::path& file);

/// All at once or not at all, and never one that could not be read back.
void writeCatalogueFile(const Catalogue& catalogue, const std::filesystem::path& file);

} // namespace polhode
