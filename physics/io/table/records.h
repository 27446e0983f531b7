#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace polhode {

/// A line of a table, or several where a quoted cell holds a line break.
struct TableRecord {
    std::string_view text;
    int line = 0; ///< from 1

    bool isComment() const;
    /// Nothing but blanks and separators.
    bool isEmpty() const;
    /// "line 12"
    std::string place() const;
};

/// Lines end with LF, CR or both.
class RecordReader {
public:
    explicit RecordReader(std::string_view text) : rest_(text) {}

    std::optional<TableRecord> next();

private:
    std::string_view rest_;
    int line_ = 1;
};

using Cells = std::vector<std::string_view>;

/// As a separator, it stands for any run of spaces and tabs.
inline constexpr char blankSeparator = ' ';

/// Splits a record into `cells`, reusing their memory. Outer blanks and quotes are stripped.
void splitCells(std::string_view record, char separator, Cells& cells);

/// The number of cells up to the last that is not empty.
std::size_t usedCells(const Cells& cells);

/// Unescapes a cell: joins its lines, turns "" into ", and removes the apostrophe that keeps a
/// spreadsheet from running a formula.
std::string cellText(std::string_view cell);

/// In quotes, and short enough for a message.
std::string cellExcerpt(std::string_view text);

} // namespace polhode
