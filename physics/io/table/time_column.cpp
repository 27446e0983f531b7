#include "physics/io/table/time_column.h"

#include "physics/core/elementary.h"
#include "physics/core/error.h"
#include "physics/core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace polhode {
namespace {

using Times = std::vector<std::optional<double>>;

constexpr double secondsInHour = 3600;
constexpr double secondsInDay = 24 * secondsInHour;
/// No recording lasts this long (s), so a time beyond it is counted from 1970, or from 1900.
constexpr double longestRecording = 1e9;

double firstOf(const Times& times) {
    const auto first =
        std::ranges::find_if(times, [](const auto& time) { return time.has_value(); });
    return first == times.end() ? 0 : first->value_or(0);
}

void countFromFirst(Times& times, const std::string& place, std::vector<std::string>& notes) {
    const double first = firstOf(times);
    for (std::optional<double>& time : times) {
        time = time ? std::optional(*time - first) : std::nullopt;
    }
    notes.push_back(place + " is counted from its first row");
}

double spanOf(const Times& times) {
    const double first = firstOf(times);
    double span = 0;
    for (const std::optional<double>& time : times) {
        span = std::max(span, std::abs(time.value_or(first) - first));
    }
    return span;
}

/// The unit of the last field of a time such as "12:30", in seconds: 1 or 60.
double lastPartOf(const DataTable& table, const ColumnRequest& request, const ClockReading& first) {
    const std::string heading = inLowerCase(table.columns()[request.column].heading.text);
    const auto has = [&](const char* pattern) {
        return heading.find(pattern) != std::string::npos;
    };
    if (const std::string_view given = trimmed(request.unit); !given.empty()) {
        return recordedUnit(given, Dimension::Time).toSi(1);
    }
    if (first.hasFraction || has("m:s") || has("min:s")) {
        return 1;
    }
    if (has("h:m")) {
        return 60;
    }
    throw InputError(table.describeColumn(request.column),
                     "it may be minutes and seconds, or hours and minutes; choose the unit of its "
                     "last part, s or min");
}

Times readClocks(const DataTable& table, std::size_t column, DateOrder order, double lastPart) {
    Times times;
    Cells cells;
    double midnights = 0;
    double last = 0;
    for (const TableRecord& row : table.rows()) {
        table.split(row, cells);
        const std::string_view cell = column < cells.size() ? cells[column] : "";
        const std::optional<ClockReading> clock = readClock(cell, order);
        if (!clock && !isMissingValue(cell)) {
            throw InputError(fmt::format("{}, {}", row.place(), table.describeColumn(column)),
                             cellExcerpt(cell) + " is not a time");
        }
        times.emplace_back();
        if (clock) {
            const double time = clock->count * (clock->parts == 2 ? lastPart : 1);
            midnights += time < last - secondsInDay / 2 ? 1 : 0;
            last = time;
            times.back() = time + secondsInDay * clock->day.value_or(midnights);
        }
    }
    return times;
}

/// If dates such as 03/04 and 03/05 fit both orders, takes the one with the shorter span: a
/// recording is more likely to pass midnight than to last a month.
Times readClocksInLikelyOrder(const DataTable& table, std::size_t column, double lastPart) {
    std::vector<Times> readings;
    for (const DateOrder order : {DateOrder::DayFirst, DateOrder::MonthFirst}) {
        try {
            readings.push_back(readClocks(table, column, order, lastPart));
        } catch (const InputError&) {
            if (order == DateOrder::MonthFirst && readings.empty()) {
                throw;
            }
        }
    }
    return std::move(*std::ranges::min_element(readings, {}, spanOf));
}

void refuseDatesWithNoUnit(const Times& times, const std::string& place) {
    const double first = firstOf(times);
    if (first >= longestRecording) {
        constexpr std::array units{"s", "ms", "us", "ns"};
        const double thousands = std::floor(math::log10(first / longestRecording) / 3);
        throw InputError(place,
                         fmt::format("it seems to be the time since 1970, probably in {}, but "
                                     "has no unit; choose its unit",
                                     units.at(static_cast<std::size_t>(std::min(thousands, 3.0)))));
    }
    // The years 2000 to 2060, and less than a day between first and last.
    if (first > 36'500 && first < 58'500 && spanOf(times) < 1) {
        throw InputError(place, "it seems to be a spreadsheet's date, in days, but has no unit; "
                                "choose its unit, d or s");
    }
}

} // namespace

TimeColumn readTimes(const DataTable& table, ColumnRequest request,
                     std::vector<std::string>& notes) {
    const std::string place = table.describeColumn(request.column);
    if (const std::optional<ClockReading>& first = table.columns().at(request.column).clock) {
        const double lastPart = first->parts == 2 ? lastPartOf(table, request, *first) : 1;
        TimeColumn column{readClocksInLikelyOrder(table, request.column, lastPart),
                          first->day ? "date" : "clock"};
        // A first reading of an hour or more is a time of day, not a stopwatch's.
        if (firstOf(column.seconds) >= secondsInHour) {
            countFromFirst(column.seconds, place, notes);
        }
        return column;
    }
    request.dimension = Dimension::Time;
    ColumnReader reader(table, request, notes);
    TimeColumn column{{}, reader.unit().symbol};
    column.seconds.reserve(table.rows().size());
    Cells cells;
    for (const TableRecord& row : table.rows()) {
        table.split(row, cells);
        column.seconds.push_back(reader.read(row, cells));
    }
    if (!reader.hasUnit()) {
        refuseDatesWithNoUnit(column.seconds, place);
    }
    if (firstOf(column.seconds) >= longestRecording) {
        countFromFirst(column.seconds, place, notes);
    }
    return column;
}

} // namespace polhode
