#pragma once

#include "physics/io/table/data_table.h"

#include <string>

namespace polhode {

/// Reads a table in UTF-8, or in UTF-16 with a byte-order mark. Throws `InputError`, which does not
/// name the file.
DataTable readTableFile(const std::string& path);

} // namespace polhode
