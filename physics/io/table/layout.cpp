#include "physics/io/table/layout.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/core/text.h"
#include "physics/io/table/numerals.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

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
        // A setting, such as CASSY Lab's "MAX=10", may be followed by one for each column.
        const std::size_t word = record->text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        const bool setting = word > 0 && word < record->text.size() && record->text[word] == '=';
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

/// The records that `separator` cuts into two cells or more, with `numerals` numbers or more.
std::vector<Cells> rowsCutBy(char separator, const std::vector<TableRecord>& sample,
                             std::ptrdiff_t numerals) {
    const auto isUncut = [&](std::string_view cell) {
        return separator == blankSeparator && !isNumeral(cell) &&
               cell.find_first_of(",;") != std::string_view::npos;
    };
    std::vector<Cells> rows;
    Cells cells;
    for (const TableRecord& record : sample) {
        splitCells(record.text, separator, cells);
        if (cells.size() > mostTableColumns) {
            throw InputError(record.place(),
                             fmt::format("a table may have {} columns", mostTableColumns));
        }
        if (cells.size() >= 2 && std::ranges::count_if(cells, isNumeral) >= numerals &&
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
        int lead = 0; // of numbers over words
        bool any = false;
        for (const Cells& row : rows) {
            if (column < row.size() && !isMissingValue(row[column])) {
                lead += startsAsNumeral(row[column]) ? 1 : -1;
                any = any || isNumeral(row[column]);
            }
        }
        numeric[column] = any && lead >= 0;
    }
    while (!numeric.empty() && !numeric.back()) {
        numeric.pop_back();
    }
    return numeric;
}

std::optional<TableLayout> layoutWith(std::ptrdiff_t numerals, std::string_view separators,
                                      const std::vector<TableRecord>& sample) {
    std::size_t most = 0;
    for (const char separator : separators) {
        most = std::max(most, rowsCutBy(separator, sample, numerals).size());
    }
    for (const char separator : separators) {
        const std::vector<Cells> rows = rowsCutBy(separator, sample, numerals);
        if (2 * rows.size() > most) {
            TableLayout layout{separator, numericColumns(rows)};
            return layout.width() > 0 ? std::optional(layout) : std::nullopt;
        }
    }
    return std::nullopt;
}

} // namespace

std::string_view TableLayout::keyCell(const Cells& cells) const {
    const auto key = static_cast<std::size_t>(std::ranges::find(numeric, true) - numeric.begin());
    return key < cells.size() ? cells[key] : std::string_view();
}

bool TableLayout::hasNumber(const Cells& cells) const {
    for (std::size_t column = 0; column < std::min(width(), cells.size()); ++column) {
        if (numeric[column] && isNumeral(cells[column])) {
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
    if (text.find('\0') != std::string_view::npos) {
        throw InputError("", "this is not text in UTF-8, or in UTF-16 with a byte-order mark; "
                             "save the table as CSV");
    }
    const std::vector<TableRecord> sample = sampleOf(text);
    if (sample.empty()) {
        throw InputError("", "the file has no rows");
    }
    std::string separators(likelySeparators.begin(), likelySeparators.end());
    if (const auto declared = declaredSeparator(sample.front())) {
        separators = *declared;
    }
    // With one column of numbers there is no curve, but a cell can then be named as the cause.
    for (const std::ptrdiff_t numerals : {2, 1}) {
        if (const auto layout = layoutWith(numerals, separators, sample)) {
            return *layout;
        }
    }
    throw InputError(
        sample.back().place(),
        fmt::format("{} is not a row of two or more plain numbers, and none above it is",
                    cellExcerpt(trimmed(sample.back().text))));
}

} // namespace polhode
