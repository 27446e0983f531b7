#pragma once

#include "physics/core/limits.h"
#include "physics/io/table/clock.h"
#include "physics/io/table/column_units.h"
#include "physics/io/table/layout.h"
#include "physics/io/table/numerals.h"

#include <memory>

namespace polhode {

/// The Unicode replacement character, which marks undecodable bytes, and the advice to show for it.
inline constexpr std::string_view undecodedLetter = "\ufffd";
inline constexpr std::string_view encodingAdvice =
    "the file is not in UTF-8; choose its encoding, which for Excel's CSV is often windows-1252";

struct TableColumn {
    Heading heading; ///< from the header or the cells' labels; may be empty
    bool numeric = false;
    MarkEvidence marks;
    std::size_t count = 0; ///< of its values

    // From its first value.
    std::optional<ClockReading> clock;
    std::string cellUnit;
    bool unitFollows = false; ///< the next column holds its unit

    const std::string& unit() const { return cellUnit.empty() ? heading.unit : cellUnit; }
};

/// A text table from a spreadsheet or an instrument, split into rows. Cells stay as text until two
/// columns are chosen (`readCurve`), so bad cells in other columns do no harm.
class DataTable {
public:
    /// Takes UTF-8. Throws `InputError`, with the line and the cause.
    explicit DataTable(std::string text);

    char separator() const { return layout_.separator; }
    /// Cuts a row into its cells, without their labels.
    void split(const TableRecord& row, Cells& cells) const { layout_.split(row.text, cells); }
    bool hasUndecodedText() const { return text_->find(undecodedLetter) != std::string::npos; }
    const std::vector<TableColumn>& columns() const { return columns_; }
    const std::vector<TableRecord>& rows() const { return rows_; }
    /// One message for each kind of skipped line, with their count and the first of them.
    const std::vector<std::string>& notes() const { return notes_; }
    /// The lines above the rows that are not their header.
    const std::vector<TableRecord>& titles() const { return titles_; }

    /// The column with this number from 1, or else with this heading, with or without its unit.
    /// Throws `InputError` unless there is exactly one.
    std::size_t findColumn(std::string_view wanted) const;
    /// `column 2 ("Spin")`
    std::string describeColumn(std::size_t column) const;

private:
    class Reader;

    std::shared_ptr<const std::string> text_; ///< which the rows point into
    TableLayout layout_;
    std::vector<TableColumn> columns_;
    std::vector<TableRecord> titles_;
    std::vector<TableRecord> rows_;
    std::vector<std::string> notes_;
};

/// Counts lines that were left out for one reason.
struct SkippedLines {
    std::size_t count = 0;
    TableRecord first;

    void add(const TableRecord& record);
    /// Adds `skipped 3 lines REASON, from line 7: "..."` if there were any.
    void addNote(std::string_view reason, std::vector<std::string>& notes) const;
};

} // namespace polhode
