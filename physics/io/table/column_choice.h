#pragma once

#include "physics/io/table/data_table.h"

namespace polhode {

// Each goes by the columns' names and units, and throws `InputError`, with the cause and the
// candidates, where it could only guess.

/// Of several, the one that belongs to the `value` column. With `counting`, a column that only
/// counts the rows may serve.
std::size_t findTimeColumn(const DataTable& table, std::optional<std::size_t> value,
                           bool counting = false);

/// `dimension` is what the values must measure.
std::size_t findValueColumn(const DataTable& table, std::size_t time,
                            std::optional<Dimension> dimension);

} // namespace polhode
