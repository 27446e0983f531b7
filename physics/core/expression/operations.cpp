#include "physics/core/expression/operations.h"

#include "physics/core/error.h"
#include "physics/core/math.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

namespace polhode {
namespace {

using Operands = std::span<const Amount>;
using MaybePowers = std::optional<BasePowers>;

constexpr std::size_t anyNumber = std::numeric_limits<std::size_t>::max();

/// Of things that are added or compared. Only 0 is the same in every unit.
MaybePowers sharedPowers(Operands operands) {
    const auto first =
        std::ranges::find_if(operands, [](const Amount& each) { return each.powers.has_value(); });
    const MaybePowers powers = first == operands.end() ? std::nullopt : first->powers;
    for (const Amount& operand : operands) {
        if (operand.powers && operand.powers != powers) {
            throw InputError("", "it adds or compares things of different kinds of unit");
        }
        if (!operand.powers && operand.value != 0 && powers && *powers != BasePowers{}) {
            throw InputError("", "it adds or compares a number with a unit and one without");
        }
    }
    return powers;
}

double plain(const Amount& amount) {
    if (amount.powers.value_or(BasePowers{}) != BasePowers{}) {
        throw InputError("", "a plain number is needed where it has one with a unit");
    }
    return amount.value;
}

double radians(const Amount& amount) {
    return amount.powers == powersOf(Dimension::Angle) ? amount.value : plain(amount);
}

Amount angle(double value) {
    return {value, powersOf(Dimension::Angle)};
}

Amount raised(const Amount& base, double exponent, double value) {
    Amount result{value, base.powers};
    for (int& power : result.powers ? std::span<int>(*result.powers) : std::span<int>()) {
        constexpr double highest = 100;
        const double exact = power * exponent;
        if (exact != std::round(exact) || std::abs(exact) > highest) {
            throw InputError("", "its unit cannot be raised to that power");
        }
        power = static_cast<int>(exact);
    }
    return result;
}

Amount product(const Amount& a, const Amount& b, int exponentOfB, double value) {
    if (!a.powers && !b.powers) {
        return {value};
    }
    BasePowers powers = a.powers.value_or(BasePowers{});
    for (std::size_t i = 0; b.powers && i < powers.size(); ++i) {
        powers[i] += exponentOfB * (*b.powers)[i];
    }
    return {value, powers};
}

template <class Test>
Amount compared(Operands x) {
    sharedPowers(x);
    return {Test()(x[0].value, x[1].value) ? 1.0 : 0.0};
}

template <class Test>
Amount logical(Operands x) {
    return {Test()(x.front().value != 0, x.back().value != 0) ? 1.0 : 0.0};
}

Amount difference(Operands x) {
    return x.size() == 1 ? Amount{-x[0].value, x[0].powers, x[0].unit}
                         : Amount{x[0].value - x[1].value, sharedPowers(x)};
}

Amount modulo(Operands x) {
    return {x[0].value - x[1].value * std::floor(x[0].value / x[1].value), sharedPowers(x)};
}

Amount bearing(Operands x) {
    sharedPowers(x);
    return angle(std::atan2(x[0].value, x[1].value));
}

Amount signOf(Operands x) {
    return {x[0].value == 0 ? 0 : std::copysign(1.0, x[0].value)};
}

Amount chosen(Operands x) {
    return {x[x[0].value != 0 ? 1 : 2].value, sharedPowers(x.subspan(1))};
}

// clang-format off
constexpr auto operationTable = std::to_array<Operation>({
    {"+", 2, 2, [](Operands x) { return Amount{x[0].value + x[1].value, sharedPowers(x)}; }},
    {"-", 1, 2, difference},
    {"*", 2, 2, [](Operands x) { return product(x[0], x[1], 1, x[0].value * x[1].value); }},
    {"/", 2, 2, [](Operands x) { return product(x[0], x[1], -1, x[0].value / x[1].value); }},
    {"^", 2, 2, [](Operands x) { return raised(x[0], plain(x[1]), std::pow(x[0].value, x[1].value)); }},
    {"<", 2, 2, compared<std::less<>>}, {"<=", 2, 2, compared<std::less_equal<>>},
    {">", 2, 2, compared<std::greater<>>}, {">=", 2, 2, compared<std::greater_equal<>>},
    {"==", 2, 2, compared<std::equal_to<>>}, {"!=", 2, 2, compared<std::not_equal_to<>>},
    {"and", 2, 2, logical<std::logical_and<>>}, {"or", 2, 2, logical<std::logical_or<>>},
    {"not", 1, 1, [](Operands x) { return Amount{x[0].value == 0 ? 1.0 : 0.0}; }},
    {"if", 3, 3, chosen},
    {"sin", 1, 1, [](Operands x) { return Amount{std::sin(radians(x[0]))}; }},
    {"cos", 1, 1, [](Operands x) { return Amount{std::cos(radians(x[0]))}; }},
    {"tan", 1, 1, [](Operands x) { return Amount{std::tan(radians(x[0]))}; }},
    {"asin", 1, 1, [](Operands x) { return angle(std::asin(plain(x[0]))); }},
    {"acos", 1, 1, [](Operands x) { return angle(std::acos(plain(x[0]))); }},
    {"atan", 1, 1, [](Operands x) { return angle(std::atan(plain(x[0]))); }},
    {"atan2", 2, 2, bearing},
    {"sinh", 1, 1, [](Operands x) { return Amount{std::sinh(plain(x[0]))}; }},
    {"cosh", 1, 1, [](Operands x) { return Amount{std::cosh(plain(x[0]))}; }},
    {"tanh", 1, 1, [](Operands x) { return Amount{std::tanh(plain(x[0]))}; }},
    {"sqrt", 1, 1, [](Operands x) { return raised(x[0], 0.5, std::sqrt(x[0].value)); }},
    {"exp", 1, 1, [](Operands x) { return Amount{std::exp(plain(x[0]))}; }},
    {"ln", 1, 1, [](Operands x) { return Amount{std::log(plain(x[0]))}; }},
    {"log2", 1, 1, [](Operands x) { return Amount{std::log2(plain(x[0]))}; }},
    {"log10", 1, 1, [](Operands x) { return Amount{std::log10(plain(x[0]))}; }},
    {"abs", 1, 1, [](Operands x) { return Amount{std::abs(x[0].value), x[0].powers}; }},
    {"sign", 1, 1, signOf},
    {"floor", 1, 1, [](Operands x) { return Amount{std::floor(plain(x[0]))}; }},
    {"mod", 2, 2, modulo},
    {"min", 2, anyNumber, [](Operands x) { return Amount{std::ranges::min(x, {}, &Amount::value).value, sharedPowers(x)}; }},
    {"max", 2, anyNumber, [](Operands x) { return Amount{std::ranges::max(x, {}, &Amount::value).value, sharedPowers(x)}; }},
});
// clang-format on

} // namespace

const Operation* findOperation(std::string_view name) {
    const auto* found = std::ranges::find(operationTable, name, &Operation::name);
    return found == operationTable.end() ? nullptr : found;
}

} // namespace polhode
