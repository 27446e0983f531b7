#pragma once

// Orcus, the one library for these that Debian 12 has, reads no cell of what pandas and openpyxl
// write. So libzip and Qt's XML reader do the work, and only values are taken.

#include <string>
#include <string_view>
#include <vector>

namespace polhode {

/// A sheet of a workbook, or a file in an archive.
struct TablePart {
    std::string name;
    std::string text;
};

// Each gives its sheets as tab-separated text, with a line for each row, and with dates and times
// written as such. They throw `InputError`, which does not name the file.
std::vector<TablePart> readXlsx(std::string_view bytes);
std::vector<TablePart> readOds(std::string_view bytes);

} // namespace polhode
