#pragma once

#include "physics/io/table/data_table.h"
#include "ui/table_files/workbook.h"

namespace polhode {

/// Whether the name ends as that of a table, a workbook or another program's project does.
bool isTableFile(const std::string& path);

/// The text of a file, or of each sheet of a workbook or file in a zip that holds numbers: at least
/// one. With no `encoding` it is in UTF-8, or in UTF-16 with a byte-order mark. Throws
/// `InputError`, which does not name the file.
std::vector<TablePart> readTableFile(const std::string& path, const std::string& encoding = {});

} // namespace polhode
