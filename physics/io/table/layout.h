#pragma once

#include "physics/io/table/records.h"

namespace polhode {

/// The form that most rows of a table have.
struct TableLayout {
    char separator = ',';
    /// For each column up to the last of numbers, whether it holds numbers.
    std::vector<bool> numeric;

    std::size_t width() const { return numeric.size(); }
    /// The cell of the first column of numbers, which tells a row from a title.
    std::string_view keyCell(const Cells& cells) const;
    /// Whether any column of numbers has one here.
    bool hasNumber(const Cells& cells) const;
};

/// The separator that a first line such as Excel's "sep=;" names.
std::optional<char> declaredSeparator(const TableRecord& record);

/// Judges by the first rows. Throws `InputError` if they hold no table of numbers.
TableLayout findLayout(std::string_view text);

} // namespace polhode
