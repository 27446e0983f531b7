#pragma once

#include "physics/io/table/column_units.h"
#include "physics/io/table/layout.h"

namespace polhode {

/// Reads the names and units of the columns from the records `above` the rows, and removes those
/// that it used. Empty if there is no header. Throws `InputError` if there seems to be one that
/// does not line up with the rows.
std::vector<Heading> takeHeader(std::vector<TableRecord>& above, const TableLayout& layout);

/// The headings given by the labels of a row such as "t:0,rpm:8594" or "t: 0 rpm: 8594". Empty
/// unless every number has a label.
std::vector<Heading> headingsOfLabels(const TableRecord& row, const TableLayout& layout);
bool hasLabels(const TableRecord& row, const TableLayout& layout,
               const std::vector<Heading>& headings);

} // namespace polhode
