#pragma once

#include "physics/io/table/data_table.h"

namespace polhode {

/// How one column is to be read. What is left empty is found from the table.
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

    /// Of the first row. Its symbol is empty if it is left as it is.
    const Unit& unit() const { return unit_; }
    /// Whether the table or the request gives one.
    bool hasUnit() const { return hasUnit_; }

    /// Nothing for a missing value.
    std::optional<double> read(const TableRecord& row, const Cells& cells);

private:
    std::optional<double> numberIn(std::string_view numeral) const;
    /// Null if it is none.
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
