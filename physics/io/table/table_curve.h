#pragma once

#include "physics/core/series.h"
#include "physics/io/table/data_table.h"

namespace polhode {

/// Which curve to take from a table. Empty fields are inferred from the table.
struct CurveChoice {
    std::size_t timeColumn = 0;
    std::size_t valueColumn = 1;
    std::string timeUnit;
    std::string valueUnit;
    /// What the values must measure.
    std::optional<Dimension> dimension;
    std::optional<DecimalMark> decimalMark;
    /// Which run to take if the table holds several: from 1, or `allRuns`.
    std::optional<std::size_t> run;
    /// False if `timeColumn` holds any other quantity, as a sweep's table does.
    bool isAgainstTime = true;
};

inline constexpr std::size_t allRuns = 0;

struct TableCurve {
    Series series; ///< in the order of the rows
    Dimension dimension = Dimension::None;
    // As they were read.
    std::string timeUnit;
    std::string valueUnit;
    std::size_t runs = 1;
    /// The table's notes, and notes on anything else that was skipped or left unconverted.
    std::vector<std::string> notes;
    Dimension acrossDimension = Dimension::Time;
};

/// Two columns, in SI units. Throws `InputError` for a cell or a unit that is wrong or in doubt.
TableCurve readCurve(const DataTable& table, const CurveChoice& choice);

} // namespace polhode
