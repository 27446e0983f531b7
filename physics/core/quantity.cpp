#include "physics/core/quantity.h"

#include "physics/core/error.h"
#include "physics/core/expression/expression.h"
#include "physics/core/limits.h"
#include "physics/core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace polhode {
namespace {

struct TypedReading {
    std::string text;
    Amount amount;
};

/// One for each value that the text could have. Throws `InputError` if there is none.
std::vector<TypedReading> typedReadings(std::string_view text) {
    if (text.size() > mostQuantityBytes) {
        throw InputError(
            "", fmt::format("a quantity may be {} characters long at most", mostQuantityBytes));
    }
    std::vector<TypedReading> readings;
    std::string fault;
    for (const Commas commas :
         {Commas::AreDecimal, Commas::GroupThousands, Commas::PartArguments}) {
        try {
            const Expression expression(text, commas);
            const Amount amount = expression.evaluate();
            if (std::ranges::find(readings, amount, &TypedReading::amount) == readings.end()) {
                readings.push_back({expression.plainText(), amount});
            }
        } catch (const InputError& error) {
            // Prefer a specific error to the general "cannot read".
            fault = fault.empty() || fault == unreadable(text) ? error.cause() : fault;
        }
    }
    if (readings.empty()) {
        throw InputError("", fault);
    }
    return readings;
}

double inSi(const Amount& amount, const Unit& shown) {
    if (!amount.powers) {
        return shown.toSi(amount.value);
    }
    if (*amount.powers == powersOf(shown.dimension)) {
        return amount.value;
    }
    const std::string_view si = siSymbol(shown.dimension);
    const std::string given = amount.unit.empty() ? "the result" : '"' + amount.unit + '"';
    throw InputError(
        "", si.empty() ? fmt::format("this is a plain number, but {} is not", given)
                       : fmt::format("wrong kind of unit: {} does not convert to {}", given, si));
}

} // namespace

double parseQuantity(std::string_view text, const Unit& shown) {
    if (trimmed(text).empty()) {
        throw InputError("", "a number is needed");
    }
    const std::vector<TypedReading> readings = typedReadings(text);
    if (readings.size() > 1) {
        throw InputError("", fmt::format(R"("{}" could mean {} or {}; write one of those)",
                                         trimmed(text), readings[0].text, readings[1].text));
    }
    const double value = inSi(readings.front().amount, shown);
    if (!std::isfinite(value)) {
        throw InputError("", fmt::format("\"{}\" is not a finite number", text));
    }
    return value;
}

std::string unitWrittenIn(std::string_view text) {
    try {
        const Amount amount = typedReadings(text).front().amount;
        return amount.unit.empty()
                   ? std::string(siSymbol(dimensionOf(amount.powers.value_or(BasePowers{}))))
                   : amount.unit;
    } catch (const InputError&) {
        return {};
    }
}

std::vector<std::string> readingsOf(std::string_view text) {
    std::vector<std::string> texts;
    try {
        for (TypedReading& reading : typedReadings(text)) {
            texts.push_back(std::move(reading.text));
        }
    } catch (const InputError&) {
        return {};
    }
    return texts;
}

std::string formatNumber(double value) {
    return fmt::format("{}", value + 0.0); // adding zero turns -0 into 0
}

std::string formatQuantity(double value, Dimension dimension) {
    const std::string_view symbol = siSymbol(dimension);
    return fmt::format("{}{}{}", formatNumber(value), symbol.empty() ? "" : " ", symbol);
}

double withSignificantDigits(double value, int digits) {
    const std::string text = fmt::format("{:.{}g}", value, digits);
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

} // namespace polhode
