#include "physics/io/table/table_curve.h"

#include "physics/core/error.h"
#include "physics/io/table/time_column.h"

#include <fmt/format.h>

namespace polhode {
namespace {

/// The first row of each run. Time that rises for a while and then goes back most of the way has
/// started again. Rows that are only out of order make one run.
std::vector<std::size_t> startsOfRuns(const std::vector<std::optional<double>>& times) {
    constexpr std::size_t fewestRows = 3;
    std::vector<std::size_t> starts{0};
    std::size_t rows = 0;
    double first = 0;
    double last = 0;
    for (std::size_t i = 0; i < times.size(); ++i) {
        const double time = times[i].value_or(last);
        if (rows > 0 && time < (first + last) / 2) {
            if (rows < fewestRows) {
                return {0};
            }
            starts.push_back(i);
            rows = 0;
        }
        first = rows == 0 ? time : first;
        last = time;
        rows += times[i] ? 1 : 0;
    }
    return rows < fewestRows ? std::vector<std::size_t>{0} : starts;
}

/// From one row up to another.
std::pair<std::size_t, std::size_t>
rowsOfRun(const DataTable& table, std::vector<std::size_t> starts, std::optional<std::size_t> run) {
    if (!run && starts.size() > 1) {
        throw InputError(table.rows()[starts[1]].place(),
                         fmt::format("the time starts again here, so there are {} runs; choose one",
                                     starts.size()));
    }
    if (run.value_or(allRuns) > starts.size()) {
        throw InputError("", fmt::format("there is no run {} among the {}", run.value_or(allRuns),
                                         starts.size()));
    }
    starts.push_back(table.rows().size());
    return run && *run != allRuns ? std::pair(starts[*run - 1], starts[*run])
                                  : std::pair(starts.front(), starts.back());
}

} // namespace

TableCurve readCurve(const DataTable& table, const CurveChoice& choice) {
    if (choice.timeColumn == choice.valueColumn) {
        throw InputError(table.describeColumn(choice.timeColumn),
                         "it is chosen for both the time and the values");
    }
    TableCurve curve{.notes = table.notes()};
    const TimeColumn times =
        readTimes(table, {choice.timeColumn, choice.timeUnit, {}, choice.decimalMark}, curve.notes);
    ColumnReader values(
        table, {choice.valueColumn, choice.valueUnit, choice.dimension, choice.decimalMark},
        curve.notes);
    curve.dimension = values.unit().dimension;
    curve.timeUnit = times.unit;
    curve.valueUnit = values.unit().symbol;

    const std::vector<std::size_t> starts = startsOfRuns(times.seconds);
    curve.runs = starts.size();
    const auto [from, until] = rowsOfRun(table, starts, choice.run);
    SkippedLines gaps;
    Cells cells;
    curve.series.x.reserve(until - from);
    curve.series.y.reserve(until - from);
    for (std::size_t i = from; i < until; ++i) {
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
    gaps.tell("with a missing value", curve.notes);
    return curve;
}

} // namespace polhode
