#pragma once

#include "physics/io/table/records.h"

namespace polhode {

/// Replaces NUL bytes, which a serial port can emit as it opens.
inline constexpr char noiseByte = '\x1a';

/// The form that most rows of a table have.
struct TableLayout {
    char separator = ',';
    /// Whether each column holds numbers. Ends at the last column that does.
    std::vector<bool> numeric;
    /// The first column that has a number in most rows. A line with none there is taken for a
    /// title.
    std::size_t key = 0;
    bool labelled = false; ///< its cells are written as "rpm:8594"

    std::size_t width() const { return numeric.size(); }
    /// Cuts a row into cells, without their labels.
    void split(std::string_view record, Cells& cells) const;
    std::string_view keyCell(const Cells& cells) const;
    /// Whether any column of numbers has one here.
    bool hasNumber(const Cells& cells) const;
};

/// Whether it is a number, with or without a unit, or a time or a date.
bool isValue(std::string_view cell);

/// The "rpm" of "rpm:8594", "rpm = 8594" or "rpm:". Empty if there is none.
std::string_view labelOf(std::string_view cell);

/// The separator that a first line such as Excel's "sep=;" names.
std::optional<char> declaredSeparator(const TableRecord& record);

/// Infers the layout from the first rows. Throws `InputError` if they hold no table of numbers.
TableLayout findLayout(std::string_view text);

} // namespace polhode
