#include "physics/io/table/records.h"

#include "physics/core/error.h"
#include "physics/core/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace polhode {
namespace {

constexpr std::size_t longestRecord = 1'000'000;
constexpr std::size_t noQuote = std::string_view::npos;

bool isCellBlank(char c) {
    return c == ' ' || c == '\t';
}

bool isLineBreak(char c) {
    return c == '\n' || c == '\r';
}

bool isCellEdge(char c) {
    return c == ',' || c == ';' || c == '\t' || isLineBreak(c);
}

/// The quote that closes the one at `open`, or `noQuote`.
std::size_t closingQuote(std::string_view text, std::size_t open) {
    std::size_t at = text.find('"', open + 1);
    while (at != noQuote && at + 1 < text.size() && text[at + 1] == '"') {
        at = text.find('"', at + 2);
    }
    return at;
}

/// A quote that does not wrap a whole cell is a stray, and must not swallow the rows after it.
std::size_t recordLength(std::string_view text) {
    std::size_t at = 0;
    for (; at < text.size() && !isLineBreak(text[at]); ++at) {
        if (text[at] == '"' && (at == 0 || isCellEdge(text[at - 1]))) {
            const std::size_t close = closingQuote(text, at);
            if (close != noQuote && (close + 1 == text.size() || isCellEdge(text[close + 1]))) {
                at = close;
            }
        }
    }
    return at;
}

/// Windows turns a CR LF that is written as text into CR CR LF.
std::size_t lineBreakLength(std::string_view text) {
    if (text.starts_with("\r\r\n")) {
        return 3;
    }
    return text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size());
}

std::string_view withoutCellBlanks(std::string_view cell) {
    while (!cell.empty() && isCellBlank(cell.front())) {
        cell.remove_prefix(1);
    }
    while (!cell.empty() && isCellBlank(cell.back())) {
        cell.remove_suffix(1);
    }
    return cell;
}

} // namespace

bool TableRecord::isComment() const {
    const std::string_view start = withoutCellBlanks(text);
    return start.starts_with('#') || start.starts_with('%') || start.starts_with("//");
}

bool TableRecord::isEmpty() const {
    return std::ranges::all_of(text, [](char c) { return isCellEdge(c) || c == ' ' || c == '"'; });
}

std::string TableRecord::place() const {
    return fmt::format("line {}", line);
}

std::optional<TableRecord> RecordReader::next() {
    if (rest_.empty()) {
        return std::nullopt;
    }
    const TableRecord record{rest_.substr(0, recordLength(rest_)), line_};
    if (record.text.size() > longestRecord) {
        throw InputError(record.place(), "the line is over a megabyte long");
    }
    rest_.remove_prefix(record.text.size());
    rest_.remove_prefix(lineBreakLength(rest_));
    line_ += 1 + static_cast<int>(std::ranges::count(record.text, '\n'));
    return record;
}

void splitCells(std::string_view record, char separator, Cells& cells) {
    const bool byBlanks = separator == blankSeparator;
    const auto separates = [=](char c) { return byBlanks ? isCellBlank(c) : c == separator; };
    cells.clear();
    if (byBlanks) {
        record = withoutCellBlanks(record);
    }
    for (std::size_t at = 0; at <= record.size();) {
        while (at < record.size() && isCellBlank(record[at]) &&
               (byBlanks || record[at] != separator)) {
            ++at;
        }
        const bool opens = at < record.size() && record[at] == '"';
        const std::size_t close = opens ? closingQuote(record, at) : noQuote;
        std::size_t end = close == noQuote ? at : close;
        while (end < record.size() && !separates(record[end])) {
            ++end;
        }
        std::string_view cell = withoutCellBlanks(record.substr(at, end - at));
        if (close != noQuote && cell.size() == close + 1 - at) {
            cell = withoutCellBlanks(cell.substr(1, cell.size() - 2));
        }
        cells.push_back(cell);
        at = end + 1;
    }
}

std::size_t usedCells(const Cells& cells) {
    std::size_t count = cells.size();
    while (count > 0 && cells[count - 1].empty()) {
        --count;
    }
    return count;
}

std::string cellText(std::string_view cell) {
    if (cell.starts_with('\'') && cell.find_first_of(formulaStarts) == 1) {
        cell.remove_prefix(1);
    }
    std::string text;
    for (std::size_t at = 0; at < cell.size(); ++at) {
        text += isLineBreak(cell[at]) ? ' ' : cell[at];
        const std::string_view pair = cell.substr(at, 2);
        at += pair == "\"\"" || pair == "\r\n" ? 1 : 0;
    }
    return std::string(trimmed(text));
}

std::string cellExcerpt(std::string_view text) {
    constexpr std::size_t longest = 40;
    if (text.size() <= longest) {
        return fmt::format("\"{}\"", text);
    }
    std::size_t end = longest;
    while (end > 0 && !startsUtf8Character(text[end])) {
        --end;
    }
    return fmt::format("\"{}...\"", text.substr(0, end));
}

} // namespace polhode
