#include "physics/core/expression/expression.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/core/math.h"
#include "physics/core/variants.h"

#include <fmt/format.h>

#include <algorithm>

namespace polhode {
namespace {

/// How tightly operators bind, the loosest first.
enum class Binding { Or, And, Not, Comparison, Sum, Product, Sign, Power };

constexpr auto infixOperators =
    std::to_array<std::pair<std::string_view, Binding>>({{"or", Binding::Or},
                                                         {"and", Binding::And},
                                                         {"<", Binding::Comparison},
                                                         {"<=", Binding::Comparison},
                                                         {">", Binding::Comparison},
                                                         {">=", Binding::Comparison},
                                                         {"==", Binding::Comparison},
                                                         {"!=", Binding::Comparison},
                                                         {"+", Binding::Sum},
                                                         {"-", Binding::Sum},
                                                         {"*", Binding::Product},
                                                         {"/", Binding::Product},
                                                         {"^", Binding::Power}});

/// Whether the last token is the only unit outside brackets.
bool endsInLoneUnit(std::span<const Token> tokens) {
    int depth = 0;
    int units = 0;
    for (const Token& token : tokens) {
        depth += (token.is("(") ? 1 : 0) - (token.is(")") ? 1 : 0);
        units += depth == 0 && token.kind == Token::Kind::Unit ? 1 : 0;
    }
    return units == 1 && tokens.back().kind == Token::Kind::Unit;
}

void giveUnit(Amount& amount, const std::string& symbol) {
    if (amount.powers.value_or(BasePowers{}) != BasePowers{}) {
        throw InputError("", fmt::format("what comes before \"{}\" already has a unit", symbol));
    }
    const UnitSize size = sizeOfUnit(symbol).value_or(UnitSize{});
    amount = {size.toSi(amount.value), size.powers, symbol};
}

} // namespace

/// By precedence climbing.
class Expression::Parser {
public:
    Parser(Expression& expression, std::vector<Token> tokens, std::string_view text, bool isFormula)
        : steps_(expression.steps_), tokens_(std::move(tokens)), text_(text),
          isFormula_(isFormula) {}

    void read() {
        std::string lastUnit;
        if (!isFormula_ && endsInLoneUnit(std::span(tokens_).first(tokens_.size() - 1))) {
            lastUnit = tokens_.end()[-2].text;
            tokens_.erase(tokens_.end() - 2);
        }
        readDownTo(Binding::Or);
        if (next().kind != Token::Kind::End) {
            refuse();
        }
        if (!lastUnit.empty()) {
            steps_.emplace_back(InUnit{lastUnit});
        }
    }

private:
    const Token& next() const { return tokens_[at_]; }

    bool take(std::string_view word) {
        const bool found = next().is(word);
        at_ += found ? 1 : 0;
        return found;
    }

    [[noreturn]] void refuse() const {
        if (isFormula_) {
            const bool afterValue =
                at_ > 0 && (tokens_[at_ - 1].kind != Token::Kind::Sign || tokens_[at_ - 1].is(")"));
            if (next().kind == Token::Kind::End) {
                throw faultAt(next().at,
                              afterValue ? "a closing bracket is missing" : "a value is missing");
            }
            throw faultAt(
                next().at,
                fmt::format(fmt::runtime(afterValue && next().kind != Token::Kind::Sign
                                             ? "an operator, such as *, is missing before \"{}\""
                                             : "\"{}\" is out of place"),
                            next().text));
        }
        const bool asUnit = next().kind == Token::Kind::Name && at_ > 0 &&
                            tokens_[at_ - 1].kind == Token::Kind::Number && !next().is("pi") &&
                            findOperation(next().text) == nullptr;
        throw InputError("", asUnit ? fmt::format("unknown unit \"{}\"", next().text)
                                    : unreadable(text_));
    }

    void call(std::string_view name, std::size_t operands, std::size_t offset) {
        const Operation* operation = findOperation(name);
        if (operation == nullptr) {
            throw faultAt(offset, fmt::format("unknown function \"{}\"", name));
        }
        if (operands < operation->leastOperands || operands > operation->mostOperands) {
            throw faultAt(offset, fmt::format("{} cannot take {} {}", name, operands,
                                              operands == 1 ? "argument" : "arguments"));
        }
        steps_.emplace_back(Call{operation, operands, offset});
    }

    void readDownTo(Binding loosest) {
        if (++depth_ > mostFormulaDepth && isFormula_) {
            throw faultAt(next().at,
                          fmt::format("a formula may be nested {} deep at most", mostFormulaDepth));
        }
        readOperand();
        while (true) {
            const auto* infix = std::ranges::find_if(
                infixOperators, [this](const auto& each) { return next().is(each.first); });
            if (infix == infixOperators.end() || infix->second < loosest) {
                --depth_;
                return;
            }
            const std::size_t offset = tokens_[at_++].at;
            // Powers group from the right.
            readDownTo(std::min(static_cast<Binding>(static_cast<int>(infix->second) + 1),
                                Binding::Power));
            call(infix->first, 2, offset);
        }
    }

    void readOperand() {
        const std::size_t offset = next().at;
        if (take("not")) {
            readDownTo(Binding::Not);
            call("not", 1, offset);
        } else if (take("-")) {
            readDownTo(Binding::Sign);
            call("-", 1, offset);
        } else if (take("+")) {
            readDownTo(Binding::Sign);
        } else {
            readValue();
            // "5 ft 3 in" is a sum.
            for (bool more = takeUnit(); more && next().kind == Token::Kind::Number;) {
                readValue();
                more = takeUnit();
                call("+", 2, offset);
            }
        }
    }

    bool takeUnit() {
        const bool found = next().kind == Token::Kind::Unit;
        if (found) {
            steps_.emplace_back(InUnit{tokens_[at_++].text});
        }
        return found;
    }

    void readValue() {
        if (next().kind == Token::Kind::Number) {
            steps_.emplace_back(tokens_[at_++].number);
        } else if (take("pi")) {
            steps_.emplace_back(pi);
        } else if (next().kind == Token::Kind::Name && tokens_[at_ + 1].is("(")) {
            const Token& name = tokens_[at_++];
            call(name.text, readBracket(), name.at);
        } else if (next().kind == Token::Kind::Name && isFormula_) {
            steps_.emplace_back(tokens_[at_++]);
        } else if (const std::size_t opening = at_; readBracket() != 1) {
            at_ = opening;
            refuse();
        }
    }

    /// Returns how many values it held.
    std::size_t readBracket() {
        std::size_t count = 0;
        for (bool more = take("("); more; more = take(",")) {
            readDownTo(Binding::Or);
            ++count;
        }
        if (count == 0 || !take(")")) {
            refuse();
        }
        return count;
    }

    decltype(Expression::steps_)& steps_;
    std::vector<Token> tokens_;
    std::string_view text_;
    bool isFormula_;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
};

Expression::Expression(std::string_view text, Commas commas) {
    std::vector<Token> tokens = tokensOf(text, commas);
    for (const Token& token : tokens) {
        const bool spaced = token.spaced || plainText_.ends_with(',');
        plainText_ += (spaced ? " " : "") + token.text;
    }
    Parser(*this, std::move(tokens), text, commas == Commas::InFormula).read();
}

Amount Expression::evaluate() const {
    std::vector<Amount> stack;
    const auto apply = [&](const Call& call) {
        Amount result = call.operation->apply(std::span(stack).last(call.operands));
        stack.resize(stack.size() - call.operands);
        stack.push_back(std::move(result));
    };
    for (const auto& step : steps_) {
        std::visit(Overloaded{[&](double number) { stack.push_back({number}); },
                              [&](const InUnit& unit) { giveUnit(stack.back(), unit.symbol); },
                              apply,
                              [](const Token& name) {
                                  throw faultAt(name.at, "only a formula can name things");
                              }},
                   step);
    }
    return stack.back();
}

} // namespace polhode
