#pragma once

#include "physics/io/table/data_table.h"

namespace polhode {

// These choose by the columns' names and units. If the choice is ambiguous, they throw `InputError`
// with the cause and the candidates.

/// If there are several time columns, picks the one that belongs to the `value` column. With
/// `counting`, a column of row numbers is accepted too.
std::size_t findTimeColumn(const DataTable& table, std::optional<std::size_t> value,
                           bool counting = false);

/// `dimension` is what the values must measure.
std::size_t findValueColumn(const DataTable& table, std::size_t time,
                            std::optional<Dimension> dimension);

} // namespace polhode
