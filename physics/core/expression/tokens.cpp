#include "physics/core/expression/tokens.h"

#include "physics/core/error.h"
#include "physics/core/math.h"
#include "physics/core/text.h"
#include "physics/core/units.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace polhode {
namespace {

/// Word processors, keyboards and locales spell these otherwise.
constexpr auto otherSpellings =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"\u2212", "-"},
                                                                  {"\u2013", "-"},
                                                                  {"\u00d7", "*"},
                                                                  {"\u00f7", "/"},
                                                                  {"**", "^"},
                                                                  {"\u00a0", " "},
                                                                  {"\u202f", " "},
                                                                  {"\u2009", " "},
                                                                  {"\t", " "},
                                                                  {"\u2019", "'"},
                                                                  {"\u2033", "\""},
                                                                  {"\u00ba", "\u00b0"},
                                                                  {"\u03c0", "pi"},
                                                                  {"\u00bd", " 1/2"},
                                                                  {"\u00bc", " 1/4"},
                                                                  {"\u00be", " 3/4"}});

/// The longer ones first.
constexpr auto expressionSigns = std::to_array<std::string_view>(
    {"<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "^", "(", ")", ",", ";"});

constexpr std::size_t groupLength = 3;

class Lexer {
public:
    Lexer(std::string_view text, Commas commas) : whole_(text), plain_(text), commas_(commas) {
        for (const auto& [other, plain] : otherSpellings) {
            replaceAll(plain_, other, plain);
        }
        rest_ = trimmed(plain_);
    }

    std::vector<Token> read() {
        std::vector<Token> tokens;
        while (!rest_.empty()) {
            const bool spaced =
                rest_.starts_with(' ') || (rest_.starts_with('-') && !tokens.empty() &&
                                           tokens.back().kind == Token::Kind::Number);
            rest_ = trimmed(rest_);
            const bool afterValue =
                !tokens.empty() && (tokens.back().kind == Token::Kind::Number ||
                                    tokens.back().is(")") || tokens.back().is("pi"));
            tokens.emplace_back(next(afterValue)).spaced = spaced;
        }
        tokens.emplace_back();
        return tokens;
    }

private:
    [[noreturn]] void refuse() const { throw InputError("", unreadable(whole_)); }

    char at(std::size_t i) const { return i < rest_.size() ? rest_[i] : '\0'; }

    std::size_t digitsAt(std::size_t from) const {
        std::size_t end = from;
        while (isAsciiDigit(at(end))) {
            ++end;
        }
        return end - from;
    }

    std::string take(std::size_t count) {
        std::string taken(rest_.substr(0, count));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    Token next(bool afterValue) {
        if (const std::string_view unit = afterValue ? leadingUnit(rest_) : ""; !unit.empty()) {
            return {Token::Kind::Unit, take(unit.size())};
        }
        if (isAsciiDigit(at(0)) || (!afterValue && isDecimalMark(at(0)) && isAsciiDigit(at(1)))) {
            return number();
        }
        if (isAsciiLetter(at(0))) {
            std::size_t end = 1;
            while (isAsciiLetter(at(end)) || isAsciiDigit(at(end)) || at(end) == '_') {
                ++end;
            }
            return {Token::Kind::Name, take(end)};
        }
        return sign();
    }

    Token sign() {
        const auto* found = std::ranges::find_if(
            expressionSigns, [this](std::string_view each) { return rest_.starts_with(each); });
        if (found == expressionSigns.end() ||
            (commas_ == Commas::PartArguments ? at(0) == ';' : at(0) == ',' && at(1) != ' ')) {
            refuse();
        }
        const std::string text = take(found->size());
        return {Token::Kind::Sign, text == ";" ? "," : text};
    }

    bool isDecimalMark(char c) const {
        return c == '.' || (c == ',' && commas_ == Commas::AreDecimal);
    }

    /// Points group only where they cannot be decimal: before a comma, or in twos.
    bool groupsThousands(char mark) const {
        const char after = at(1 + groupLength);
        return mark == ' ' || mark == '\'' || (mark == ',' && commas_ == Commas::GroupThousands) ||
               (mark == '.' && commas_ == Commas::AreDecimal && (after == '.' || after == ',') &&
                isAsciiDigit(at(2 + groupLength)));
    }

    /// The digits before the decimal mark.
    std::string wholePart() {
        std::string digits = take(digitsAt(0));
        const char mark = at(0);
        if (!digits.empty() && digits.size() <= groupLength && digits.front() != '0' &&
            groupsThousands(mark)) {
            while (at(0) == mark && digitsAt(1) == groupLength) {
                digits += take(1 + groupLength).substr(1);
            }
        }
        return digits;
    }

    /// What " 1/2" adds to a whole number.
    double takeFraction() {
        // Screw sizes are written "1-1/2". `AreDecimal` reads that as a mixed number, and the other
        // modes as a subtraction.
        const bool joined = at(0) == ' ' || (at(0) == '-' && commas_ == Commas::AreDecimal);
        const std::size_t above = joined ? digitsAt(1) : 0;
        const std::size_t below = above > 0 && at(1 + above) == '/' ? digitsAt(2 + above) : 0;
        if (below == 0 || isDecimalMark(at(2 + above + below))) {
            return 0;
        }
        const double numerator = valueOf(take(1 + above).substr(1));
        const double fraction = numerator / valueOf(take(1 + below).substr(1));
        if (!(fraction < 1)) {
            refuse();
        }
        return fraction;
    }

    Token number() {
        std::string digits = wholePart();
        double fraction = 0;
        if (isDecimalMark(at(0)) && (at(0) == '.' || isAsciiDigit(at(1)))) {
            digits += '.' + take(1 + digitsAt(1)).substr(1);
        } else {
            fraction = takeFraction();
        }
        const std::size_t lead = at(1) == '+' || at(1) == '-' ? 2 : 1;
        if ((at(0) == 'e' || at(0) == 'E') && digitsAt(lead) > 0) {
            digits += take(lead + digitsAt(lead));
        }
        const double value = valueOf(digits) + fraction;
        return {Token::Kind::Number, fmt::format("{}", value), value};
    }

    double valueOf(std::string_view digits) const {
        double value = 0;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec !=
            std::errc{}) {
            throw InputError("", fmt::format("\"{}\" is out of the range of numbers", whole_));
        }
        return value;
    }

    std::string_view whole_;
    std::string plain_;
    std::string_view rest_;
    Commas commas_;
};

} // namespace

std::vector<Token> tokensOf(std::string_view text, Commas commas) {
    return Lexer(text, commas).read();
}

std::string unreadable(std::string_view text) {
    return fmt::format("cannot read \"{}\" as a number", text);
}

} // namespace polhode
