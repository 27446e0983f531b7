#include "physics/core/quantity.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/core/math.h"
#include "physics/core/text.h"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <charconv>
#include <memory>

namespace polhode {
namespace {

bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Word processors and locales spell these otherwise. muparser would read "1,5" as 5.
std::string plainSpelling(std::string_view text) {
    std::string plain(text);
    for (const auto& [from, to] : {std::pair<std::string_view, std::string_view>{",", "."},
                                   {"\u2212", "-"},
                                   {"\u00a0", " "},
                                   {"\u202f", " "},
                                   {"\u03c0", "pi"}}) {
        replaceAll(plain, from, to);
    }
    return std::string(trimmed(plain));
}

/// Where the longest unit at the end of `text` starts, or its size if there is none.
std::size_t unitStart(std::string_view text) {
    for (std::size_t i = 1; i < text.size(); ++i) {
        const std::string_view rest = text.substr(i);
        const bool isArithmetic =
            (rest.starts_with('1') && (text[i - 1] != ' ' || !rest.starts_with("1/"))) ||
            rest.find_first_not_of("0123456789/*^- ") == std::string_view::npos;
        if (!isArithmetic && !(isLetter(text[i - 1]) && isLetter(text[i])) && isUnit(rest)) {
            return i;
        }
    }
    return text.size();
}

double evaluate(std::string_view expression, std::string_view whole) {
    double value = 0;
    const char* end = std::to_address(expression.end());
    if (const auto read = std::from_chars(std::to_address(expression.begin()), end, value);
        read.ec == std::errc{} && read.ptr == end) {
        return value;
    }
    try {
        mu::Parser parser;
        parser.ClearConst(); // its own pi has only 12 digits
        parser.DefineConst("pi", pi);
        parser.SetExpr(std::string(expression));
        return parser.Eval();
    } catch (const mu::ParserError& error) {
        const std::string word(trimmed(error.GetToken()));
        if (error.GetCode() == mu::ecUNASSIGNABLE_TOKEN && error.GetPos() > 0 && !word.empty() &&
            isLetter(word.front()) && !isUnit(word)) {
            throw InputError("", fmt::format("unknown unit \"{}\"", word));
        }
        throw InputError("", fmt::format("cannot read \"{}\" as a number", whole));
    }
}

} // namespace

double parseQuantity(std::string_view text, const Unit& shown) {
    if (text.size() > mostQuantityBytes) {
        throw InputError(
            "", fmt::format("a quantity may be {} characters long at most", mostQuantityBytes));
    }
    const std::string spelled = plainSpelling(text);
    const std::string_view plain = spelled;
    if (plain.empty()) {
        throw InputError("", "a number is needed");
    }
    const std::size_t split = unitStart(plain);
    const double number = evaluate(trimmed(plain.substr(0, split)), text);
    const Unit unit =
        split < plain.size() ? parseUnit(plain.substr(split), shown.dimension) : shown;
    const double value = unit.toSi(number);
    if (!std::isfinite(value)) {
        throw InputError("", fmt::format("\"{}\" is not a finite number", text));
    }
    return value;
}

std::string formatNumber(double value) {
    return fmt::format("{}", value + 0.0); // adding zero turns -0 into 0
}

std::string formatQuantity(double value, Dimension dimension) {
    const std::string_view symbol = siSymbol(dimension);
    return fmt::format("{}{}{}", formatNumber(value), symbol.empty() ? "" : " ", symbol);
}

} // namespace polhode
