#pragma once

#include <optional>
#include <string_view>

namespace polhode {

/// Where a date such as 03/04/2026 has its day.
enum class DateOrder { DayFirst, MonthFirst };

/// A cell such as "01:45.2", "2:00:45 PM" or "2026-03-04T12:00:45+01:00".
struct ClockReading {
    std::optional<double> day; ///< days since 1970
    /// The time in units of its last field, or in seconds if it has a date or AM or PM.
    double count = 0;
    int parts = 0; ///< fields between colons; 3 whenever `count` is known to be in seconds
    bool hasFraction = false;
};

std::optional<ClockReading> readClock(std::string_view cell, DateOrder order);

/// Whether `readClock` accepts the cell with either `DateOrder`.
bool isClock(std::string_view cell);

} // namespace polhode
