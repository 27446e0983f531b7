#pragma once

#include "physics/io/table/data_table.h"
#include "ui/table_files/workbook.h"

namespace polhode {

/// Whether the file's extension is that of a table, a workbook or another program's project.
bool isTableFile(const std::string& path);

/// Returns the text of a plain file, or of each sheet or zip member that holds numbers; there is
/// always at least one part. With no `encoding`, the file must be UTF-8, or UTF-16 with a
/// byte-order mark. Throws an `InputError` that does not name the file.
std::vector<TablePart> readTableFile(const std::string& path, const std::string& encoding = {});

} // namespace polhode
