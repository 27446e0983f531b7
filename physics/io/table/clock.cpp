#include "physics/io/table/clock.h"

#include "physics/core/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <string>

namespace polhode {
namespace {

constexpr std::size_t longestClock = 40;
constexpr int sixty = 60;
constexpr double halfDay = 12 * 3600;

/// Takes a number of so many digits off the front.
std::optional<int> takeNumber(std::string_view& text, std::size_t least, std::size_t most) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    const std::size_t length = digits.size();
    int number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    text.remove_prefix(length);
    return length >= least && length <= most ? std::optional(number) : std::nullopt;
}

/// In English, whole or in three letters.
std::optional<int> takeMonthName(std::string_view& text) {
    constexpr std::array<std::string_view, 12> months{
        "january", "february", "march",     "april",   "may",      "june",
        "july",    "august",   "september", "october", "november", "december"};
    const std::string name = inLowerCase(text.substr(0, text.find('-')));
    text.remove_prefix(name.size());
    const auto* found = std::ranges::find_if(months, [&](std::string_view month) {
        return name == month || name == month.substr(0, 3);
    });
    return found != months.end() ? std::optional<int>(found - months.begin() + 1) : std::nullopt;
}

/// In `form`, d and m are numbers, b is a month's name, and Y and y are years of 4 and 2 digits.
std::optional<std::chrono::year_month_day> takeDateAs(std::string_view& text,
                                                      std::string_view form) {
    constexpr int firstYear = 1900;
    constexpr int firstShortYear = 69; // as POSIX has it
    std::optional<int> day = 0;
    std::optional<int> month = 0;
    std::optional<int> year = 0;
    for (const char field : form) {
        if (field == 'd') {
            day = takeNumber(text, 1, 2);
        } else if (field == 'm' || field == 'b') {
            month = field == 'm' ? takeNumber(text, 1, 2) : takeMonthName(text);
        } else if (field == 'Y' || field == 'y') {
            year = field == 'Y' ? takeNumber(text, 4, 4) : takeNumber(text, 1, 2);
        } else if (text.starts_with(field)) {
            text.remove_prefix(1);
        } else {
            return std::nullopt;
        }
    }
    if (!day || !month || !year) {
        return std::nullopt;
    }
    const int century = *year < firstShortYear ? firstYear + 100 : firstYear;
    const int whole = *year + (form.ends_with('y') ? century : 0);
    const auto date = std::chrono::year(whole) / *month / *day;
    return whole >= firstYear && date.ok() ? std::optional(date) : std::nullopt;
}

/// Takes a date off the front.
std::optional<double> takeDate(std::string_view& text, DateOrder order) {
    const bool dayFirst = order == DateOrder::DayFirst;
    for (const char* form :
         {"Y-m-d", "Y/m/d", "Y.m.d", "d.m.Y", "d-b-Y", dayFirst ? "d/m/Y" : "m/d/Y",
          dayFirst ? "d-m-Y" : "m-d-Y", dayFirst ? "d/m/y" : "m/d/y"}) {
        std::string_view rest = text;
        if (const auto date = takeDateAs(rest, form)) {
            text = rest;
            return std::chrono::sys_days(*date).time_since_epoch().count();
        }
    }
    return std::nullopt;
}

/// Takes "12:00:45.5" off the front. Hours and minutes that come first may be of any size.
bool takeCount(std::string_view& text, ClockReading& clock) {
    for (bool more = true; more && clock.parts < 3; ++clock.parts) {
        text.remove_prefix(clock.parts > 0 ? 1 : 0);
        const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
        const std::size_t length = digits.size();
        int part = 0;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), part).ec != std::errc{} ||
            (clock.parts > 0 && (length != 2 || part > sixty))) {
            return false;
        }
        clock.count = sixty * clock.count + part;
        text.remove_prefix(length);
        more = text.starts_with(':');
    }
    clock.hasFraction =
        text.size() > 1 && (text[0] == '.' || text[0] == ',') && isAsciiDigit(text[1]);
    if (clock.hasFraction) {
        const std::size_t length = std::min(text.find_first_not_of("0123456789", 1), text.size());
        const std::string digits = '.' + std::string(text.substr(1, length - 1));
        double fraction = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), fraction);
        clock.count += fraction;
        text.remove_prefix(length);
    }
    return clock.parts >= 2;
}

/// AM, PM or a zone.
bool applyEnding(const std::string& ending, ClockReading& clock) {
    if (ending == "am" || ending == "pm") {
        clock.count += (clock.count >= halfDay ? -halfDay : 0) + (ending == "pm" ? halfDay : 0);
        return true;
    }
    if (ending.empty() || ending == "z" || ending == "utc" || ending == "gmt") {
        return true;
    }
    std::string digits = ending.substr(1); // of +hh, +hhmm or +hh:mm
    std::erase(digits, ':');
    digits += digits.size() == 2 ? "00" : "";
    std::string_view rest = digits;
    const std::optional<int> zone = takeNumber(rest, 4, 4);
    if ((ending[0] != '+' && ending[0] != '-') || !zone || !rest.empty() || *zone % 100 >= sixty) {
        return false;
    }
    const int minutes = *zone / 100 * sixty + *zone % 100;
    clock.count += (ending[0] == '+' ? -sixty : sixty) * minutes;
    return true;
}

} // namespace

std::optional<ClockReading> readClock(std::string_view cell, DateOrder order) {
    if (cell.empty() || !isAsciiDigit(cell[0]) || cell.size() > longestClock ||
        (cell.find_first_of(":/-") == std::string_view::npos &&
         std::ranges::count(cell, '.') != 2)) {
        return std::nullopt;
    }
    std::string_view rest = cell;
    ClockReading clock{takeDate(rest, order)};
    if (clock.day && rest.empty()) {
        return clock;
    }
    rest.remove_prefix(std::min(rest.find_first_not_of("T, _"), rest.size()));
    if (!takeCount(rest, clock)) {
        return std::nullopt;
    }
    const std::string ending = inLowerCase(trimmed(rest));
    if (clock.parts == 2 && (clock.day || !ending.empty())) {
        clock.count *= sixty;
        clock.parts = 3;
    }
    return applyEnding(ending, clock) ? std::optional(clock) : std::nullopt;
}

bool isClock(std::string_view cell) {
    return readClock(cell, DateOrder::DayFirst) || readClock(cell, DateOrder::MonthFirst);
}

} // namespace polhode
