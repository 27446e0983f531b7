#include "physics/io/table/column_choice.h"

#include "physics/core/error.h"
#include "physics/core/text.h"
#include "physics/io/table/dialects.h"

#include <fmt/format.h>

#include <algorithm>

namespace polhode {
namespace {

using ColumnList = std::vector<std::size_t>;

bool hasWordOf(const TableColumn& column, std::string_view words) {
    return std::ranges::any_of(wordsOf(column.heading.name), [words](const std::string& word) {
        return dialects::isAmong(word, words);
    });
}

bool isNamedAs(const TableColumn& column, Dimension dimension) {
    const auto* names =
        std::ranges::find(dialects::columnNames, dimension, &dialects::ColumnNames::dimension);
    return names != dialects::columnNames.end() && hasWordOf(column, names->words);
}

bool isIn(const TableColumn& column, Dimension dimension) {
    const std::optional<Unit> unit = recordedUnit(column.unit());
    return unit && (unit->dimension == dimension ||
                    (dimension == Dimension::AngularSpeed && unit->dimension == Dimension::Rate));
}

/// Whether the column only numbers the rows. An unnamed first column beside named ones is a data
/// frame's index.
bool isCounter(const DataTable& table, std::size_t column) {
    const auto& columns = table.columns();
    const std::string& name = columns[column].heading.name;
    return dialects::isAmong(name, dialects::counterNames) ||
           (column == 0 && name.empty() && columns.size() > 2 && !columns[1].heading.name.empty());
}

/// The score of a column that is named as a time. A unit of time alone scores less, since a period
/// has one too.
constexpr int namedAsTime = 3;

/// How likely the column is to hold the time; 0 if there is no evidence.
int timeScore(const TableColumn& column) {
    const bool named = isNamedAs(column, Dimension::Time);
    if (isIn(column, Dimension::Time)) {
        return named ? 5 : 2;
    }
    if (column.clock) {
        return column.clock->parts > 0 ? 4 : 1;
    }
    return named && !recordedUnit(column.unit()) ? namedAsTime : 0;
}

template <class Test>
ColumnList columnsWhere(const ColumnList& columns, Test test) {
    ColumnList found;
    std::ranges::copy_if(columns, std::back_inserter(found), test);
    return found;
}

/// An instrument's settings may stand beside the first few rows, with no heading.
ColumnList columnsOfNumbers(const DataTable& table, std::optional<std::size_t> except) {
    ColumnList found;
    for (std::size_t i = 0; i < table.columns().size(); ++i) {
        const TableColumn& column = table.columns()[i];
        if (i != except && column.numeric &&
            (!column.heading.name.empty() || 2 * column.count >= table.rows().size())) {
            found.push_back(i);
        }
    }
    return found;
}

/// Whether the values never increase, which suggests a decay and rules out a time.
bool onlyFalls(const DataTable& table, std::size_t column) {
    double last = std::numeric_limits<double>::infinity();
    Cells cells;
    for (const TableRecord& row : table.rows()) {
        table.split(row, cells);
        const auto number = readNumeral(cells[column], DecimalMark::Point);
        if (!number || *number > std::exchange(last, *number)) {
            return false;
        }
    }
    return table.rows().size() > 1;
}

std::size_t firstColumnAsTime(const DataTable& table, const ColumnList& columns, bool counting) {
    const ColumnList others =
        columnsWhere(columns, [&](std::size_t i) { return !isCounter(table, i); });
    const bool counts = others.size() < std::min<std::size_t>(columns.size(), 2);
    if (columns.empty()) {
        throw InputError("", "there is only one column of numbers, and so none of times");
    }
    const std::size_t first = counts ? columns.front() : others.front();
    if (counts && !counting) {
        throw InputError(table.describeColumn(first),
                         "it only counts the rows, and no column holds a time; choose the time "
                         "column, or this one's unit");
    }
    if (!counting && (!table.columns()[first].unit().empty() || onlyFalls(table, first))) {
        throw InputError(table.describeColumn(first),
                         "it does not seem to be a time, and nor does any other; choose the time "
                         "column and its unit");
    }
    return first;
}

[[noreturn]] void askForColumn(const DataTable& table, const char* role,
                               const ColumnList& candidates) {
    constexpr std::size_t mostListed = 8;
    std::string list;
    for (std::size_t i = 0; i < std::min(candidates.size(), mostListed); ++i) {
        list += fmt::format("{}{} ({})", i == 0 ? "" : ", ", candidates[i] + 1,
                            cellExcerpt(table.columns()[candidates[i]].heading.text));
    }
    throw InputError("", fmt::format("the {} could be in any of the columns {}{}; choose one", role,
                                     list, candidates.size() > mostListed ? " and more" : ""));
}

/// Picks the time column for `value` when runs stand side by side: the one whose heading shares the
/// most words with it, or else the first column of its group.
std::size_t timeOfValues(const DataTable& table, const ColumnList& times, std::size_t value) {
    const std::vector<std::string> own = wordsOf(table.columns()[value].heading.text);
    const auto shared = [&](std::size_t i) {
        return std::ranges::count_if(
            wordsOf(table.columns()[i].heading.text), [&](const std::string& word) {
                return std::ranges::find(own, word) != own.end() &&
                       (word.size() == 1 ? word != "s" : !recordedUnit(word));
            });
    };
    const auto most = shared(std::ranges::max(times, {}, shared));
    const ColumnList closest =
        columnsWhere(times, [&](std::size_t i) { return shared(i) == most; });
    if (closest.size() == 1) {
        return closest.front();
    }
    const ColumnList numbers = columnsWhere(columnsOfNumbers(table, {}),
                                            [&](std::size_t i) { return !isCounter(table, i); });
    const bool adjacent = std::ranges::adjacent_find(times, [](std::size_t a, std::size_t b) {
                              return b == a + 1;
                          }) != times.end();
    if (adjacent || value < times.front() || numbers.empty() || numbers.front() != times.front()) {
        askForColumn(table, "time", times);
    }
    return *std::prev(std::ranges::lower_bound(times, value));
}

/// The first test that any column passes decides.
ColumnList likeliestValues(const DataTable& table, const ColumnList& columns,
                           std::optional<Dimension> dimension) {
    const auto& all = table.columns();
    if (!dimension) {
        const std::string& unit = all[columns.front()].unit();
        return unit.empty()
                   ? ColumnList{columns.front()}
                   : columnsWhere(columns, [&](std::size_t i) { return all[i].unit() == unit; });
    }
    const ColumnList unknown =
        columnsWhere(columns, [&](std::size_t i) { return !recordedUnit(all[i].unit()); });
    for (const ColumnList& found :
         {columnsWhere(columns, [&](std::size_t i) { return isIn(all[i], *dimension); }),
          columnsWhere(unknown, [&](std::size_t i) { return isNamedAs(all[i], *dimension); }),
          unknown}) {
        if (!found.empty()) {
            return found;
        }
    }
    return {columns.front()};
}

} // namespace

std::size_t findTimeColumn(const DataTable& table, std::optional<std::size_t> value,
                           bool counting) {
    const ColumnList columns = columnsOfNumbers(table, value);
    const auto merit = [&](std::size_t i) { return timeScore(table.columns()[i]); };
    if (const int best = columns.empty() ? 0 : merit(std::ranges::max(columns, {}, merit));
        best > 0) {
        const ColumnList times =
            columnsWhere(columns, [&](std::size_t i) { return merit(i) == best; });
        return value && times.size() > 1 ? timeOfValues(table, times, *value) : times.front();
    }
    ColumnList withValue = columns;
    if (value && !columns.empty()) {
        withValue.push_back(*value);
    }
    const std::size_t first = firstColumnAsTime(table, withValue, counting);
    return first == value ? columns.front() : first;
}

std::size_t findValueColumn(const DataTable& table, std::size_t time,
                            std::optional<Dimension> dimension) {
    const ColumnList numbers = columnsWhere(columnsOfNumbers(table, time), [&](std::size_t i) {
        return !isCounter(table, i) && !table.columns()[i].clock;
    });
    if (numbers.empty() && time + 1 < table.columns().size() &&
        !table.columns()[time + 1].numeric) {
        return time + 1; // reading it gives an error that names the bad cell
    }
    if (numbers.empty()) {
        throw InputError("", "beside the time, no column seems to hold values; choose one");
    }
    const ColumnList measured = columnsWhere(numbers, [&](std::size_t i) {
        const TableColumn& column = table.columns()[i];
        return timeScore(column) < namedAsTime && !hasWordOf(column, dialects::auxiliaryWords) &&
               !dialects::isAmong(column.heading.name, dialects::runNames);
    });
    const ColumnList likely =
        likeliestValues(table, measured.empty() ? numbers : measured, dimension);
    // With no names, and no line that might have held them, there is only the order to go by.
    const bool named = !table.titles().empty() || std::ranges::any_of(likely, [&](std::size_t i) {
        return !table.columns()[i].heading.text.empty();
    });
    if (likely.size() > 1 && named) {
        askForColumn(table, "values", likely);
    }
    const auto after = std::ranges::upper_bound(likely, time);
    return after != likely.end() ? *after : likely.front();
}

} // namespace polhode
