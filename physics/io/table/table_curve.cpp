#include "physics/io/table/table_curve.h"

#include "physics/core/error.h"
#include "physics/io/table/dialects.h"
#include "physics/io/table/time_column.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace polhode {
namespace {

constexpr std::size_t fewestRowsInRun = 3;

/// The first row of each run. Time that rises for a while and then goes back most of the way has
/// started again. Rows that are only out of order make one run.
std::vector<std::size_t> startsOfRuns(const std::vector<std::optional<double>>& times) {
    std::vector<std::size_t> starts{0};
    std::size_t rows = 0;
    double first = 0;
    double last = 0;
    for (std::size_t i = 0; i < times.size(); ++i) {
        const double time = times[i].value_or(last);
        if (rows > 0 && time < (first + last) / 2) {
            if (rows < fewestRowsInRun) {
                return {0};
            }
            starts.push_back(i);
            rows = 0;
        }
        first = rows == 0 ? time : first;
        last = time;
        rows += times[i] ? 1 : 0;
    }
    return rows < fewestRowsInRun ? std::vector<std::size_t>{0} : starts;
}

/// For each row, its run from 1: by a column that names the runs, or else by the times.
std::vector<std::size_t> runsOfRows(const DataTable& table, const CurveChoice& choice,
                                    const std::vector<std::optional<double>>& times) {
    std::vector<std::size_t> runs(table.rows().size());
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
        if (column == choice.timeColumn || column == choice.valueColumn ||
            !dialects::isAmong(table.columns()[column].heading.name, dialects::runNames)) {
            continue;
        }
        std::map<std::string_view, std::size_t> numbers;
        Cells cells;
        for (std::size_t i = 0; i < runs.size(); ++i) {
            table.split(table.rows()[i], cells);
            const bool named = i == 0 || (column < cells.size() && !cells[column].empty());
            runs[i] = named ? numbers
                                  .try_emplace(column < cells.size() ? cells[column] : "",
                                               numbers.size() + 1)
                                  .first->second
                            : runs[i - 1];
        }
        // If the runs would average under three rows, the column is only a counter.
        if (numbers.size() > 1 && fewestRowsInRun * numbers.size() <= runs.size()) {
            return runs;
        }
    }
    const std::vector<std::size_t> starts = startsOfRuns(times);
    for (std::size_t i = 0; i < runs.size(); ++i) {
        runs[i] = std::ranges::upper_bound(starts, i) - starts.begin();
    }
    return runs;
}

/// The times, or the column that takes their place.
TimeColumn readAbscissa(const DataTable& table, const CurveChoice& choice, TableCurve& curve) {
    const ColumnRequest request{choice.timeColumn, choice.timeUnit, {}, choice.decimalMark};
    if (choice.isAgainstTime) {
        return readTimes(table, request, curve.notes);
    }
    ColumnReader reader(table, request, curve.notes);
    curve.acrossDimension = reader.unit().dimension;
    TimeColumn column{{}, reader.unit().symbol};
    Cells cells;
    for (const TableRecord& row : table.rows()) {
        table.split(row, cells);
        column.seconds.push_back(reader.read(row, cells));
    }
    return column;
}

void checkChosenRun(const DataTable& table, const std::vector<std::size_t>& runs, std::size_t count,
                    std::optional<std::size_t> run) {
    if (!run && count > 1) {
        throw InputError(
            table.rows()[std::ranges::find(runs, 2U) - runs.begin()].place(),
            fmt::format("another run starts here, and there are {} runs; choose one", count));
    }
    if (run.value_or(allRuns) > count) {
        throw InputError(
            "", fmt::format("there is no run {} among the {}", run.value_or(allRuns), count));
    }
}

} // namespace

TableCurve readCurve(const DataTable& table, const CurveChoice& choice) {
    if (choice.timeColumn == choice.valueColumn) {
        throw InputError(table.describeColumn(choice.timeColumn),
                         "it is chosen for both the time and the values");
    }
    TableCurve curve{.notes = table.notes()};
    const TimeColumn times = readAbscissa(table, choice, curve);
    ColumnReader values(
        table, {choice.valueColumn, choice.valueUnit, choice.dimension, choice.decimalMark},
        curve.notes);
    curve.dimension = values.unit().dimension;
    curve.timeUnit = times.unit;
    curve.valueUnit = values.unit().symbol;

    const std::vector<std::size_t> runs = runsOfRows(table, choice, times.seconds);
    curve.runs = std::ranges::max(runs);
    checkChosenRun(table, runs, curve.runs, choice.run);
    const std::size_t wanted = choice.run.value_or(allRuns);
    SkippedLines gaps;
    Cells cells;
    curve.series.x.reserve(runs.size());
    curve.series.y.reserve(runs.size());
    for (std::size_t i = 0; i < runs.size(); ++i) {
        if (wanted != allRuns && runs[i] != wanted) {
            continue;
        }
        const TableRecord& row = table.rows()[i];
        table.split(row, cells);
        const std::optional<double>& time = times.seconds[i];
        if (const std::optional<double> value = values.read(row, cells); time && value) {
            curve.series.add(*time, *value);
        } else {
            gaps.add(row);
        }
    }
    if (curve.series.empty()) {
        throw InputError("", fmt::format("no row has numbers in both {} and {}",
                                         table.describeColumn(choice.timeColumn),
                                         table.describeColumn(choice.valueColumn)));
    }
    gaps.addNote("with a missing value", curve.notes);
    return curve;
}

} // namespace polhode
