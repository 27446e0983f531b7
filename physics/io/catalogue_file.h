#pragma once

#include "physics/scene/top/catalogue.h"

#include <filesystem>

namespace polhode {

/// A top may refer by name to a part in the same text instead of defining it inline. Throws
/// `InputError` with the place and the cause.
Catalogue parseCatalogue(std::string_view text);

/// Writes each top's parts inline, so that it stays valid if those parts are removed.
std::string formatCatalogue(const Catalogue& catalogue);

/// Reads its models too, but for those that `known` has. Throws `InputError` with the file, the
/// place and the cause.
Catalogue readCatalogueFile(const std::filesystem::path& file, const Catalogue& known = {});

/// Writes atomically, with its models packed into it, and refuses a catalogue that could not be
/// read back.
void writeCatalogueFile(const Catalogue& catalogue, const std::filesystem::path& file);

} // namespace polhode
