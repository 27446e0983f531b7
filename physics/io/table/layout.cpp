#include "physics/io/table/layout.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/core/text.h"
#include "physics/io/table/clock.h"
#include "physics/io/table/column_units.h"
#include "physics/io/table/dialects.h"
#include "physics/io/table/numerals.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>

namespace polhode {
namespace {

constexpr std::size_t sampledRecords = 1000;
constexpr std::size_t sampledBytes = 1'000'000;

/// A comma may also be a decimal mark, so it comes last.
constexpr std::array likelySeparators{'\t', ';', '|', blankSeparator, ','};

std::vector<TableRecord> sampleOf(std::string_view text) {
    std::vector<TableRecord> sample;
    std::size_t bytes = 0;
    RecordReader reader(text);
    while (const auto record = reader.next()) {
        const bool setting =
            std::ranges::any_of(dialects::settingStarts, [&](std::string_view start) {
                return record->text.starts_with(start);
            });
        if (!record->isEmpty() && !record->isComment() && !setting) {
            sample.push_back(*record);
            bytes += record->text.size();
        }
        if (sample.size() == sampledRecords || bytes >= sampledBytes) {
            break;
        }
    }
    return sample;
}

/// The records that `layout` cuts into two cells or more, with `values` values or more.
std::vector<Cells> rowsCutBy(const TableLayout& layout, const std::vector<TableRecord>& sample,
                             std::ptrdiff_t values) {
    const auto isUncut = [&](std::string_view cell) {
        return layout.separator == blankSeparator && !isNumeral(cell) &&
               cell.find_first_of(",;") != std::string_view::npos;
    };
    std::vector<Cells> rows;
    Cells cells;
    for (const TableRecord& record : sample) {
        layout.split(record.text, cells);
        if (cells.size() > mostTableColumns) {
            throw InputError(record.place(),
                             fmt::format("a table may have {} columns", mostTableColumns));
        }
        if (cells.size() >= 2 && std::ranges::count_if(cells, isValue) >= values &&
            std::ranges::none_of(cells, isUncut)) {
            rows.push_back(cells);
        }
    }
    return rows;
}

std::vector<bool> numericColumns(const std::vector<Cells>& rows) {
    std::map<std::size_t, std::size_t> widths;
    for (const Cells& row : rows) {
        ++widths[row.size()];
    }
    const auto count = [](const auto& entry) { return entry.second; };
    std::vector<bool> numeric(std::ranges::max_element(widths, {}, count)->first);
    for (std::size_t column = 0; column < numeric.size(); ++column) {
        int lead = 0; // count of numbers minus count of words
        bool any = false;
        for (const Cells& row : rows) {
            if (column < row.size() && !isMissingValue(row[column])) {
                lead += startsAsNumeral(row[column]) ? 1 : -1;
                any = any || isValue(row[column]);
            }
        }
        numeric[column] = any && lead >= 0;
    }
    while (!numeric.empty() && !numeric.back()) {
        numeric.pop_back();
    }
    return numeric;
}

std::size_t keyColumn(const std::vector<bool>& numeric, const std::vector<Cells>& rows) {
    std::vector<std::ptrdiff_t> counts;
    counts.reserve(numeric.size());
    for (std::size_t column = 0; column < numeric.size(); ++column) {
        counts.push_back(std::ranges::count_if(rows, [&](const Cells& row) {
            return numeric[column] && column < row.size() && startsAsNumeral(row[column]);
        }));
    }
    const std::ptrdiff_t most = std::ranges::max(counts);
    return std::ranges::find_if(counts,
                                [most](std::ptrdiff_t count) { return 2 * count >= most; }) -
           counts.begin();
}

/// The first of the forms that fits over half as many rows as the best.
std::optional<TableLayout> layoutWith(std::ptrdiff_t values, std::vector<TableLayout> forms,
                                      const std::vector<TableRecord>& sample) {
    std::vector<std::size_t> counts;
    counts.reserve(forms.size());
    for (const TableLayout& form : forms) {
        counts.push_back(rowsCutBy(form, sample, values).size());
    }
    for (std::size_t i = 0; i < forms.size(); ++i) {
        if (2 * counts[i] > std::ranges::max(counts)) {
            const std::vector<Cells> rows = rowsCutBy(forms[i], sample, values);
            forms[i].numeric = numericColumns(rows);
            if (forms[i].numeric.empty()) {
                break;
            }
            forms[i].key = keyColumn(forms[i].numeric, rows);
            return forms[i];
        }
    }
    return std::nullopt;
}

} // namespace

bool isValue(std::string_view cell) {
    if (!startsAsNumeral(cell)) {
        return false;
    }
    const auto [numeral, unit] = splitUnit(cell);
    // "1/min" is a unit's name. An unknown unit of one letter, as of volts, is set off by a space.
    const bool isSymbol = unit.size() == 1 && isAsciiLetter(unit[0]) && cell[numeral.size()] == ' ';
    return unit.empty()
               ? isNumeral(numeral)
               : isSymbol || isClock(cell) || (!unit.starts_with('/') && recordedUnit(unit));
}

std::string_view labelOf(std::string_view cell) {
    const std::size_t mark = cell.find_first_of(":=");
    return mark == std::string_view::npos || startsAsNumeral(cell) ? ""
                                                                   : trimmed(cell.substr(0, mark));
}

void TableLayout::split(std::string_view record, Cells& cells) const {
    splitCells(record, separator, cells);
    for (std::string_view& cell : labelled ? std::span(cells) : std::span<std::string_view>()) {
        if (!labelOf(cell).empty()) {
            cell = trimmed(cell.substr(cell.find_first_of(":=") + 1));
        }
    }
}

std::string_view TableLayout::keyCell(const Cells& cells) const {
    return key < cells.size() ? cells[key] : std::string_view();
}

bool TableLayout::hasNumber(const Cells& cells) const {
    for (std::size_t column = 0; column < std::min(width(), cells.size()); ++column) {
        if (numeric[column] && isValue(cells[column])) {
            return true;
        }
    }
    return false;
}

std::optional<char> declaredSeparator(const TableRecord& record) {
    constexpr std::string_view key = "sep=";
    const std::string_view text = record.text.substr(record.text.starts_with('"') ? 1 : 0);
    const bool declares = record.line == 1 && text.starts_with(key) && text.size() > key.size();
    return declares ? std::optional(text[key.size()]) : std::nullopt;
}

TableLayout findLayout(std::string_view text) {
    const std::vector<TableRecord> sample = sampleOf(text);
    if (sample.empty()) {
        throw InputError("", "the file has no rows");
    }
    std::string separators(likelySeparators.begin(), likelySeparators.end());
    if (const auto declared = declaredSeparator(sample.front())) {
        separators = *declared;
    }
    std::vector<TableLayout> forms;
    for (const bool labelled : {false, true}) {
        for (const char separator : separators) {
            forms.push_back({.separator = separator, .labelled = labelled});
        }
    }
    // One numeric column cannot give a curve, but accepting it lets the error name a bad cell.
    for (const std::ptrdiff_t values : {2, 1}) {
        if (const auto layout = layoutWith(values, forms, sample)) {
            return *layout;
        }
    }
    if (text.find(noiseByte) != std::string_view::npos) {
        throw InputError("", "this is not text in UTF-8, or in UTF-16 with a byte-order mark; "
                             "choose its encoding, or export the table as CSV");
    }
    throw InputError(
        sample.back().place(),
        fmt::format("{} is not a row of two or more plain numbers, and none above it is",
                    cellExcerpt(trimmed(sample.back().text))));
}

} // namespace polhode
