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

MaybePowers raised(MaybePowers base, double exponent) {
    for (int& power : base ? std::span<int>(*base) : std::span<int>()) {
        constexpr double highest = 100;
        const double exact = power * exponent;
        if (exact != std::round(exact) || std::abs(exact) > highest) {
            throw InputError("", "its unit cannot be raised to that power");
        }
        power = static_cast<int>(exact);
    }
    return base;
}

MaybePowers product(const Amount& a, const Amount& b, int exponentOfB) {
    if (!a.powers && !b.powers) {
        return {};
    }
    BasePowers powers = a.powers.value_or(BasePowers{});
    for (std::size_t i = 0; b.powers && i < powers.size(); ++i) {
        powers[i] += exponentOfB * (*b.powers)[i];
    }
    return powers;
}

MaybePowers powersBy(UnitRule rule, Operands x) {
    using enum UnitRule;
    const BasePowers angle = powersOf(Dimension::Angle);
    if (rule == Compare || rule == AngleOfRatio) {
        sharedPowers(x);
    } else if (rule == Plain || rule == ToAngle || (rule == OfAngle && x[0].powers != angle)) {
        plain(x[0]);
    }
    switch (rule) {
    case Same:
        return sharedPowers(x);
    case Choice:
        return sharedPowers(x.subspan(1));
    case Product:
        return product(x[0], x[1], 1);
    case Quotient:
        return product(x[0], x[1], -1);
    case Power:
        return raised(x[0].powers, plain(x[1]));
    case Root:
        return raised(x[0].powers, 0.5);
    case AngleOfRatio:
    case ToAngle:
        return angle;
    default:
        return {};
    }
}

using Numbers = std::span<const double>;

template <class Test>
double holds(Numbers x) {
    return Test()(x[0], x[1]) ? 1 : 0;
}

constexpr auto operationTable = [] {
    using enum UnitRule;
    // clang-format off
    return std::to_array<Operation>({
        {"+", 2, 2, Same, [](Numbers x) { return x[0] + x[1]; }},
        {"-", 1, 2, Same, [](Numbers x) { return x.size() == 1 ? -x[0] : x[0] - x[1]; }},
        {"*", 2, 2, Product, [](Numbers x) { return x[0] * x[1]; }},
        {"/", 2, 2, Quotient, [](Numbers x) { return x[0] / x[1]; }},
        {"^", 2, 2, Power, [](Numbers x) { return math::pow(x[0], x[1]); }},
        {"<", 2, 2, Compare, holds<std::less<>>, true},
        {"<=", 2, 2, Compare, holds<std::less_equal<>>, true},
        {">", 2, 2, Compare, holds<std::greater<>>, true},
        {">=", 2, 2, Compare, holds<std::greater_equal<>>, true},
        {"==", 2, 2, Compare, holds<std::equal_to<>>, true},
        {"!=", 2, 2, Compare, holds<std::not_equal_to<>>, true},
        {"and", 2, 2, Any, [](Numbers x) { return x[0] != 0 && x[1] != 0 ? 1.0 : 0.0; }},
        {"or", 2, 2, Any, [](Numbers x) { return x[0] != 0 || x[1] != 0 ? 1.0 : 0.0; }},
        {"not", 1, 1, Any, [](Numbers x) { return x[0] == 0 ? 1.0 : 0.0; }},
        {"if", 3, 3, Choice, [](Numbers x) { return x[x[0] != 0 ? 1 : 2]; }},
        {"sin", 1, 1, OfAngle, [](Numbers x) { return math::sin(x[0]); }},
        {"cos", 1, 1, OfAngle, [](Numbers x) { return math::cos(x[0]); }},
        {"tan", 1, 1, OfAngle, [](Numbers x) { return math::tan(x[0]); }},
        {"asin", 1, 1, ToAngle, [](Numbers x) { return math::asin(x[0]); }},
        {"acos", 1, 1, ToAngle, [](Numbers x) { return math::acos(x[0]); }},
        {"atan", 1, 1, ToAngle, [](Numbers x) { return math::atan(x[0]); }},
        {"atan2", 2, 2, AngleOfRatio, [](Numbers x) { return math::atan2(x[0], x[1]); }},
        {"sinh", 1, 1, Plain, [](Numbers x) { return math::sinh(x[0]); }},
        {"cosh", 1, 1, Plain, [](Numbers x) { return math::cosh(x[0]); }},
        {"tanh", 1, 1, Plain, [](Numbers x) { return math::tanh(x[0]); }},
        {"sqrt", 1, 1, Root, [](Numbers x) { return std::sqrt(x[0]); }},
        {"exp", 1, 1, Plain, [](Numbers x) { return math::exp(x[0]); }},
        {"ln", 1, 1, Plain, [](Numbers x) { return math::log(x[0]); }},
        {"log2", 1, 1, Plain, [](Numbers x) { return math::log2(x[0]); }},
        {"log10", 1, 1, Plain, [](Numbers x) { return math::log10(x[0]); }},
        {"abs", 1, 1, Same, [](Numbers x) { return std::abs(x[0]); }},
        {"sign", 1, 1, Any, [](Numbers x) { return x[0] == 0 ? 0 : std::copysign(1.0, x[0]); }, true},
        {"floor", 1, 1, Plain, [](Numbers x) { return std::floor(x[0]); }, true},
        {"mod", 2, 2, Same, [](Numbers x) { return x[0] - x[1] * std::floor(x[0] / x[1]); }},
        {"min", 2, anyNumber, Same, [](Numbers x) { return std::ranges::min(x); }},
        {"max", 2, anyNumber, Same, [](Numbers x) { return std::ranges::max(x); }},
    });
    // clang-format on
}();

} // namespace

Amount Operation::apply(Operands operands) const {
    std::vector<double> numbers(operands.size());
    std::ranges::transform(operands, numbers.begin(), &Amount::value);
    const bool negates = name == "-" && operands.size() == 1;
    return {compute(numbers), powersBy(rule, operands), negates ? operands[0].unit : ""};
}

std::vector<std::string_view> functionNames() {
    std::vector<std::string_view> names;
    for (const auto* each = findOperation("if"); each != operationTable.end(); ++each) {
        names.push_back(each->name);
    }
    return names;
}

const Operation* findOperation(std::string_view name) {
    const auto* found = std::ranges::find(operationTable, name, &Operation::name);
    return found == operationTable.end() ? nullptr : found;
}

} // namespace polhode
