#pragma once

#include "physics/io/table/column_reader.h"

namespace polhode {

struct TimeColumn {
    std::vector<std::optional<double>> seconds; ///< for each row
    std::string unit;                           ///< as it was read
};

/// Reads numbers, clock times or dates. Dates and times of day count from the first row. Throws
/// `InputError` for a cell or a unit that is wrong or in doubt.
TimeColumn readTimes(const DataTable& table, ColumnRequest request,
                     std::vector<std::string>& notes);

} // namespace polhode
