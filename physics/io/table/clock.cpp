#include "physics/io/table/clock.h"

#include "physics/core/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <ctime>
#include <string>

namespace polhode {
namespace {

constexpr std::size_t longestClock = 40;
constexpr int sixty = 60;
constexpr double halfDay = 12 * 3600;

/// Takes a date off the front.
std::optional<double> takeDate(const char*& text, DateOrder order) {
    const bool dayFirst = order == DateOrder::DayFirst;
    const std::array formats{"%Y-%m-%d",
                             "%Y/%m/%d",
                             "%Y.%m.%d",
                             "%d.%m.%Y",
                             "%d-%b-%Y",
                             dayFirst ? "%d/%m/%Y" : "%m/%d/%Y",
                             dayFirst ? "%d-%m-%Y" : "%m-%d-%Y",
                             dayFirst ? "%d/%m/%y" : "%m/%d/%y"};
    for (const char* format : formats) {
        std::tm parts{};
        const char* end = strptime(text, format, &parts);
        const std::chrono::year_month_day date =
            std::chrono::year(1900 + parts.tm_year) / (parts.tm_mon + 1) / parts.tm_mday;
        if (end != nullptr && !isAsciiDigit(*end) && parts.tm_year >= 0 && date.ok()) {
            text = end;
            return std::chrono::sys_days(date).time_since_epoch().count();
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
    std::tm zone{};
    const char* end = strptime(ending.c_str(), "%z", &zone);
    clock.count -= static_cast<double>(zone.tm_gmtoff);
    return end != nullptr && *end == '\0';
}

} // namespace

std::optional<ClockReading> readClock(std::string_view cell, DateOrder order) {
    if (cell.empty() || !isAsciiDigit(cell[0]) || cell.size() > longestClock ||
        (cell.find_first_of(":/-") == std::string_view::npos &&
         std::ranges::count(cell, '.') != 2)) {
        return std::nullopt;
    }
    const std::string whole(cell);
    const char* afterDate = whole.c_str();
    ClockReading clock{takeDate(afterDate, order)};
    std::string_view rest = afterDate;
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
