#pragma once

#include "physics/core/limits.h"
#include "physics/io/table/column_units.h"
#include "physics/io/table/numerals.h"
#include "physics/io/table/records.h"

#include <memory>

namespace polhode {

struct TableColumn {
    Heading heading; ///< empty with no header
    bool numeric = false;
    MarkEvidence marks;
};

/// A table as people and instruments save it, cut into rows. The cells stay text until two columns
/// are chosen (`readCurve`), so that what stands in the others does no harm.
class DataTable {
public:
    /// Takes UTF-8. Throws `InputError`, with the line and the cause.
    explicit DataTable(std::string text);

    char separator() const { return separator_; }
    const std::vector<TableColumn>& columns() const { return columns_; }
    const std::vector<TableRecord>& rows() const { return rows_; }
    /// A sentence for each kind of line that is not a row, with their number and the first of them.
    const std::vector<std::string>& notes() const { return notes_; }

    /// The column with this number from 1, or else with this heading, with or without its unit.
    /// Throws `InputError` unless there is exactly one.
    std::size_t findColumn(std::string_view wanted) const;
    /// `column 2 ("Spin")`
    std::string describeColumn(std::size_t column) const;

private:
    class Reader;

    std::shared_ptr<const std::string> text_; ///< which the rows point into
    char separator_ = ',';
    std::vector<TableColumn> columns_;
    std::vector<TableRecord> rows_;
    std::vector<std::string> notes_;
};

/// Counts lines that were left out for one reason.
struct SkippedLines {
    std::size_t count = 0;
    TableRecord first;

    void add(const TableRecord& record);
    /// Adds `skipped 3 lines REASON, from line 7: "..."` if there were any.
    void tell(std::string_view reason, std::vector<std::string>& notes) const;
};

} // namespace polhode
