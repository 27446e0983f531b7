#include "physics/io/table/header.h"

#include "physics/core/error.h"
#include "physics/core/text.h"
#include "physics/io/table/clock.h"
#include "physics/io/table/numerals.h"

#include <fmt/format.h>

#include <algorithm>

namespace polhode {
namespace {

using Titles = std::vector<std::string>;

std::string_view headerText(const TableRecord& record) {
    std::string_view text = record.text;
    if (record.isComment()) {
        text.remove_prefix(std::min(text.find_first_not_of("#%/ "), text.size()));
    }
    constexpr std::string_view cassyKey = "DEF=";
    return text.substr(text.starts_with(cassyKey) ? cassyKey.size() : 0);
}

Titles titlesCutBy(char separator, std::string_view text) {
    Cells cells;
    splitCells(text, separator, cells);
    cells.resize(usedCells(cells));
    Titles titles;
    for (const std::string_view cell : cells) {
        titles.push_back(cellText(cell));
    }
    return titles;
}

/// Joins each word to the one before where `joins` says so.
template <class Joins>
Titles joinedWords(const Titles& words, Joins joins) {
    Titles titles;
    for (const std::string& word : words) {
        if (!titles.empty() && joins(titles.back(), word)) {
            titles.back() += ' ' + word;
        } else {
            titles.push_back(word);
        }
    }
    return titles;
}

bool endsInBracket(const std::string& text) {
    return text.ends_with(')') || text.ends_with(']');
}

bool startsWithBracket(const std::string& text) {
    return text.starts_with('(') || text.starts_with('[');
}

/// Names may hold spaces too, so there are several ways to cut a header at spaces.
std::vector<Titles> cutsAtBlanks(std::string_view text) {
    std::string wide(trimmed(text));
    for (std::size_t at = wide.find("  "); at != std::string::npos; at = wide.find("  ", at)) {
        wide.replace(at, wide.find_first_not_of(' ', at) - at, "\t");
    }
    const Titles words = titlesCutBy(blankSeparator, text);
    const auto isUnitPart = [](const std::string& before, const std::string& word) {
        const bool open = before.find_first_of("([") != std::string::npos && !endsInBracket(before);
        return open || (startsWithBracket(word) && !endsInBracket(before)) || word == "/" ||
               word == "in" || before.ends_with(" /") || before.ends_with(" in");
    };
    const auto isBareUnit = [](const std::string& /*before*/, const std::string& word) {
        return recordedUnit(word).has_value();
    };
    const auto lacksUnit = [](const std::string& before, const std::string& /*word*/) {
        return !endsInBracket(before);
    };
    return {titlesCutBy('\t', wide), joinedWords(words, isUnitPart), joinedWords(words, lacksUnit),
            titlesCutBy(',', text), joinedWords(words, isBareUnit)};
}

/// One title for each column, or nothing.
Titles titlesIn(const TableRecord& record, const TableLayout& layout) {
    const std::string_view text = headerText(record);
    const bool byBlanks = layout.separator == blankSeparator;
    Titles own = titlesCutBy(layout.separator, text);
    if (!byBlanks && own.size() >= std::max<std::size_t>(2, layout.width())) {
        return own;
    }
    if (layout.separator == ',' || layout.separator == ';') {
        return {};
    }
    const std::vector<Titles> cuts = cutsAtBlanks(text);
    const auto fitting = std::ranges::find(cuts, layout.width(), &Titles::size);
    return fitting == cuts.end() ? Titles() : *fitting;
}

bool areUnits(const Titles& titles) {
    const auto isPlausible = [](const std::string& title) {
        return title.empty() || title == "-" || withoutBrackets(title) != title ||
               recordedUnit(title);
    };
    const auto isTime = [](const std::string& title) {
        const std::optional<Unit> unit = recordedUnit(withoutBrackets(title));
        return unit && unit->dimension == Dimension::Time;
    };
    return !titles.empty() && (isTime(titles.front()) || std::ranges::all_of(titles, isPlausible));
}

/// Throws if the line looks like a header that does not match the columns. Skipping it as a title
/// would lose its units, or hide that the rows were split wrongly.
void refuseMisalignedHeader(const TableRecord& record, const TableLayout& layout) {
    const std::string_view text = headerText(record);
    const Titles words = titlesCutBy(blankSeparator, text);
    const std::size_t cells = titlesCutBy(layout.separator, text).size();
    const bool hasUnit = std::ranges::any_of(words, [](const std::string& word) {
        return word.find_first_of("([") != std::string::npos &&
               recordedUnit(readHeading(word).unit);
    });
    const bool cut = !record.isComment() && layout.separator != blankSeparator && cells > 1;
    if (cut || (hasUnit && !record.isComment())) {
        throw InputError(
            record.place(),
            fmt::format("the header {} does not have one name for each of the {} columns{}",
                        cellExcerpt(text), layout.width(),
                        layout.separator == ',' ? "; are there commas inside the numbers?" : ""));
    }
}

std::vector<Heading> headingsOf(const Titles& names, const Titles& units) {
    std::vector<Heading> headings;
    for (const std::string& name : names) {
        headings.push_back(readHeading(name));
    }
    for (std::size_t i = 0; i < std::min(names.size(), units.size()); ++i) {
        if (!units[i].empty() && units[i] != "-") {
            headings[i].unit = withoutBrackets(units[i]);
        }
    }
    return headings;
}

std::ptrdiff_t knownUnitsIn(const Titles& titles) {
    return std::ranges::count_if(titles, [](const std::string& title) {
        return recordedUnit(readHeading(title).unit).has_value();
    });
}

/// The line that names the columns: the last, unless that is a remark under one with units.
auto lineOfHeader(std::vector<TableRecord>& above, const TableLayout& layout) {
    constexpr std::ptrdiff_t mostRemarks = 3;
    // Comments may stand between a header and its rows, or be the header.
    const auto isPlain = [](const TableRecord& record) { return !record.isComment(); };
    auto last = std::ranges::find_if(above.rbegin(), above.rend(), isPlain);
    if (last == above.rend() || titlesIn(*last, layout).empty()) {
        last = above.rbegin();
    }
    const Titles lowest = titlesIn(*last, layout);
    if (knownUnitsIn(lowest) > 0 || areUnits(lowest)) {
        return last;
    }
    for (auto line = last; line != above.rend() && line - last <= mostRemarks; ++line) {
        const Titles titles = titlesIn(*line, layout);
        if (knownUnitsIn(titles) >= (lowest.empty() ? 1 : 2) &&
            std::ranges::none_of(titles, startsAsNumeral)) {
            return line;
        }
    }
    return last;
}

/// Each column's label, from its own cell or the one before it. A time stamp needs no label.
Cells labelsIn(const TableRecord& row, const TableLayout& layout) {
    Cells cells;
    splitCells(row.text, layout.separator, cells);
    cells.resize(layout.width());
    Cells labels(layout.width());
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (layout.numeric[i]) {
            labels[i] = labelOf(cells[i]);
            const bool before = labels[i].empty() && i > 0 && !layout.numeric[i - 1];
            labels[i] = before ? labelOf(cells[i - 1]) : labels[i];
            if (labels[i].empty() && !isClock(cells[i])) {
                return {};
            }
        }
    }
    return usedCells(labels) == 0 ? Cells() : labels;
}

} // namespace

std::vector<Heading> headingsOfLabels(const TableRecord& row, const TableLayout& layout) {
    const Cells labels = labelsIn(row, layout);
    return headingsOf(Titles(labels.begin(), labels.end()), {});
}

bool hasLabels(const TableRecord& row, const TableLayout& layout,
               const std::vector<Heading>& headings) {
    return std::ranges::equal(labelsIn(row, layout), headings, {}, {}, &Heading::text);
}

std::vector<Heading> takeHeader(std::vector<TableRecord>& above, const TableLayout& layout) {
    std::erase_if(above, [](const TableRecord& record) { // a rule drawn under the names
        return record.text.find_first_not_of("-=_+|#,; \t") == std::string_view::npos;
    });
    if (above.empty()) {
        return {};
    }
    const auto last = lineOfHeader(above, layout);
    const auto before = std::next(last);
    const Titles upper = before == above.rend() ? Titles() : titlesIn(*before, layout);
    const Titles units = titlesCutBy(layout.separator, headerText(*last));
    if (!upper.empty() && before->isComment() == last->isComment() && areUnits(units)) {
        above.erase(std::prev(before.base()), last.base());
        return headingsOf(upper, units);
    }
    const Titles names = titlesIn(*last, layout);
    if (names.empty()) {
        refuseMisalignedHeader(*last, layout);
        return {};
    }
    above.erase(before.base());
    return headingsOf(names, {});
}

} // namespace polhode
