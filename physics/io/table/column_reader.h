#pragma once

#include "physics/io/table/data_table.h"

namespace polhode {

/// How to read one column. Empty fields are inferred from the table.
struct ColumnRequest {
    std::size_t column = 0;
    std::string unit;
    std::optional<Dimension> dimension; ///< what it must measure
    std::optional<DecimalMark> decimalMark;
};

/// Turns the cells of one column of numbers into SI values. It throws `InputError` for a cell or a
/// unit that is wrong or in doubt.
class ColumnReader {
public:
    ColumnReader(const DataTable& table, const ColumnRequest& request,
                 std::vector<std::string>& notes);

    /// The unit of the first row. Its symbol is empty if the values are not converted.
    const Unit& unit() const { return unit_; }
    /// Whether the table or the request gives a unit.
    bool hasUnit() const { return hasUnit_; }

    /// Nothing for a missing value.
    std::optional<double> read(const TableRecord& row, const Cells& cells);

private:
    std::optional<double> numberIn(std::string_view numeral) const;
    /// Null if `written` is not a valid unit for this column.
    const Unit* unitOfRow(std::string_view written);
    std::string_view faultOf(std::string_view numeral) const;

    const DataTable& table_;
    std::size_t column_;
    bool unitIsGiven_;
    bool hasUnit_;
    std::optional<DecimalMark> mark_;
    bool markIsSure_; ///< it was given, or the column's own numbers show it
    Unit unit_;
    std::string_view lastWritten_; ///< an instrument may change its range from row to row
    Unit lastUnit_;
};

} // namespace polhode
