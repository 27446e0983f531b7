#include "physics/core/expression/formula_units.h"

#include "physics/core/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace polhode {

namespace {

/// Powers that differ by less are the same: a cube root cubed is not quite 1.
constexpr double samePower = 1e-9;
/// A unit's symbol has one digit for each power.
constexpr double highestPower = 9;

bool haveSamePowers(const FormulaUnit& a, const FormulaUnit& b) {
    for (std::size_t i = 0; i < a.powers.size(); ++i) {
        if (i != angleBase && !(std::abs(a.powers[i] - b.powers[i]) < samePower)) {
            return false;
        }
    }
    return true;
}

bool isPlain(const FormulaUnit& unit) {
    return haveSamePowers(unit, {});
}

std::string unitInWords(const FormulaUnit& unit) {
    const std::string_view symbol = siSymbol(unit.dimension());
    if (symbol.empty()) {
        return isPlain(unit) ? "a plain number" : "a root of a unit";
    }
    return std::string(symbol);
}

FormulaUnit sharedUnit(const Operation& operation, std::span<const FormulaUnit> operands) {
    FormulaUnit shared = operands.front();
    for (const FormulaUnit& operand : operands) {
        if (operand.isFirm && shared.isFirm && !haveSamePowers(operand, shared)) {
            throw InputError("", fmt::format("\"{}\" needs things of one kind, not {} and {}",
                                             operation.name, unitInWords(shared),
                                             unitInWords(operand)));
        }
        if (!shared.isFirm && (operand.isFirm || shared.powers == FormulaUnit().powers)) {
            shared = operand;
        }
    }
    return shared;
}

/// a b^exponent
FormulaUnit combined(FormulaUnit a, const FormulaUnit& b, double exponent) {
    for (std::size_t i = 0; i < a.powers.size(); ++i) {
        a.powers[i] += exponent * b.powers[i];
    }
    a.isFirm = a.isFirm && b.isFirm;
    return a;
}

void requirePlain(const Operation& operation, const FormulaUnit& operand) {
    if (operand.isFirm && !isPlain(operand)) {
        throw InputError(
            "", fmt::format("\"{}\" needs {}, not {}", operation.name,
                            operation.rule == UnitRule::OfAngle ? "an angle" : "a plain number",
                            unitInWords(operand)));
    }
}

} // namespace

FormulaUnit FormulaUnit::of(Dimension dimension) {
    FormulaUnit unit{.isFirm = true};
    std::ranges::copy(powersOf(dimension), unit.powers.begin());
    return unit;
}

bool FormulaUnit::fits(Dimension wanted) const {
    return !isFirm || powers == FormulaUnit().powers || haveSamePowers(*this, of(wanted));
}

Dimension FormulaUnit::dimension() const {
    BasePowers whole{};
    for (std::size_t i = 0; i < powers.size(); ++i) {
        const double rounded = std::round(powers[i]);
        if (std::abs(powers[i] - rounded) < samePower && std::abs(rounded) <= highestPower) {
            whole[i] = static_cast<int>(rounded);
        } else if (i != angleBase) {
            return Dimension::None;
        }
    }
    if (const Dimension exact = dimensionOf(whole); exact < Dimension::FirstUnnamed) {
        return exact;
    }
    whole[angleBase] = 0;
    return dimensionOf(whole);
}

FormulaUnit unitOfResult(const Operation& operation, std::span<const FormulaUnit> operands,
                         std::optional<double> exponent) {
    const FormulaUnit plain = FormulaUnit::of(Dimension::None);
    switch (operation.rule) {
        using enum UnitRule;
    case Same:
        return sharedUnit(operation, operands);
    case Choice:
        return sharedUnit(operation, operands.subspan(1));
    case Product:
        return combined(operands[0], operands[1], 1);
    case Quotient:
        return combined(operands[0], operands[1], -1);
    case Root:
        return combined(plain, operands[0], 0.5);
    case Power:
        requirePlain(operation, operands[1]);
        return exponent ? combined(plain, operands[0], *exponent) : FormulaUnit();
    case Compare:
        sharedUnit(operation, operands);
        return plain;
    case AngleOfRatio:
        sharedUnit(operation, operands);
        return FormulaUnit::of(Dimension::Angle);
    case ToAngle:
        requirePlain(operation, operands[0]);
        return FormulaUnit::of(Dimension::Angle);
    case OfAngle:
    case Plain:
        requirePlain(operation, operands[0]);
        return plain;
    case Any:
        break;
    }
    return plain;
}

} // namespace polhode
