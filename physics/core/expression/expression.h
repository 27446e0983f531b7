#pragma once

#include "physics/core/expression/operations.h"
#include "physics/core/expression/tokens.h"

#include <variant>

namespace polhode {

/// Arithmetic on numbers with units. A unit belongs to the number before it, but one that stands
/// alone at the end belongs to the whole, as in "1/2 m" and "2*pi rad/s".
class Expression {
public:
    /// Throws `InputError`.
    Expression(std::string_view text, Commas commas);

    /// Throws `InputError` for dimensions that do not fit.
    Amount evaluate() const;
    /// With decimal points and no grouping, so that it can mean nothing else.
    const std::string& plainText() const { return plainText_; }

    struct InUnit {
        std::string symbol;
    };
    struct Call {
        const Operation* operation;
        std::size_t operands;
        std::size_t at; ///< in the text
    };
    /// Only a formula has tokens, which are its names.
    using Step = std::variant<double, InUnit, Call, Token>;

    /// In postfix order.
    const std::vector<Step>& steps() const { return steps_; }

private:
    class Parser;

    std::vector<Step> steps_;
    std::string plainText_;
};

} // namespace polhode
