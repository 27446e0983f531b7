#include "physics/core/expression/tokens.h"

#include "physics/core/error.h"
#include "physics/core/expression/operations.h"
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

/// The bytes of the letter that starts the text, or 0. Accented Latin, Greek and Cyrillic count.
std::size_t letterLength(std::string_view text) {
    constexpr unsigned char firstLead = 0xc3;
    constexpr unsigned char lastLead = 0xd1;
    const auto lead = static_cast<unsigned char>(text.empty() ? 0 : text.front());
    if (lead >= firstLead && lead <= lastLead) {
        return text.size() < 2 || text.starts_with("\u00d7") || text.starts_with("\u00f7") ? 0 : 2;
    }
    return isAsciiLetter(static_cast<char>(lead)) || lead == '_' ? 1 : 0;
}

std::size_t wordLength(std::string_view text) {
    std::size_t end = letterLength(text);
    while (end > 0 && end < text.size()) {
        const std::size_t more = isAsciiDigit(text[end]) ? 1 : letterLength(text.substr(end));
        if (more == 0) {
            break;
        }
        end += more;
    }
    return end;
}

class Lexer {
public:
    Lexer(std::string_view text, Commas commas) : whole_(text), plain_(text), commas_(commas) {
        for (const auto& [other, plain] : otherSpellings) {
            if (!inFormula()) { // where a fault is marked, the text must keep its length
                replaceAll(plain_, other, plain);
            }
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
            const std::size_t from = offset();
            tokens.push_back(inFormula() ? nextInFormula(!tokens.empty() &&
                                                         tokens.back().kind == Token::Kind::Number)
                                         : next(afterValue));
            tokens.back().spaced = spaced;
            tokens.back().at = from;
        }
        tokens.emplace_back().at = whole_.size();
        return tokens;
    }

private:
    bool inFormula() const { return commas_ == Commas::InFormula; }
    std::size_t offset() const { return static_cast<std::size_t>(rest_.data() - plain_.data()); }

    [[noreturn]] void refuse() const {
        throw inFormula() ? faultAt(offset(), "this character has no meaning in a formula")
                          : InputError("", unreadable(whole_));
    }

    /// A unit stops at a star, so that "2 kg*g" uses the parameter g.
    Token nextInFormula(bool afterNumber) {
        if (const std::string_view unit =
                afterNumber ? leadingUnit(rest_.substr(0, rest_.find('*'))) : "";
            !unit.empty()) {
            return {Token::Kind::Unit, take(unit.size())};
        }
        if (isAsciiDigit(at(0)) || (at(0) == '.' && isAsciiDigit(at(1)))) {
            return number();
        }
        for (const auto& [other, plain] : otherSpellings) {
            if (rest_.starts_with(other) && std::ranges::count(expressionSigns, plain) > 0) {
                take(other.size());
                return {Token::Kind::Sign, std::string(plain)};
            }
        }
        return at(0) == '\'' || letterLength(rest_) > 0 ? name() : sign();
    }

    /// Within quotes, two quotes stand for one.
    std::string quotedName() {
        const std::size_t opening = offset();
        std::string text;
        while (at(0) == '\'') {
            const std::size_t closing = rest_.find('\'', 1);
            if (closing == std::string_view::npos) {
                throw faultAt(opening, "this quote is not closed");
            }
            const std::size_t skipped = offset() == opening ? 1 : 0;
            text += take(closing + 1).substr(skipped);
            text.pop_back();
        }
        return text;
    }

    Token name() {
        const std::size_t from = offset();
        Token token{.kind = Token::Kind::Name, .quoted = at(0) == '\''};
        token.text = token.quoted ? quotedName() : take(wordLength(rest_));
        token.text = token.text == "\u03c0" && !token.quoted ? "pi" : token.text;
        token.nameLength = offset() - from;
        while (at(0) == '.' && letterLength(rest_.substr(1)) > 0) {
            token.keys += take(1 + wordLength(rest_.substr(1)));
            if (at(0) == '[' && at(1 + digitsAt(1)) == ']') {
                token.keys += take(2 + digitsAt(1));
            }
        }
        token.keys.erase(0, 1);
        return token;
    }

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
            (commas_ >= Commas::PartArguments ? at(0) == ';' : at(0) == ',' && at(1) != ' ')) {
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
        if (!inFormula() && !digits.empty() && digits.size() <= groupLength &&
            digits.front() != '0' && groupsThousands(mark)) {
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
        } else if (!inFormula()) {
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

std::string nameInFormula(std::string_view name) {
    if (wordLength(name) == name.size() && !name.empty() && name != "t" && name != "pi" &&
        name != "\u03c0" && findOperation(name) == nullptr) {
        return std::string(name);
    }
    std::string quoted = "'";
    for (const char c : name) {
        quoted.append(c == '\'' ? 2 : 1, c);
    }
    return quoted + '\'';
}

InputError faultAt(std::size_t offset, const std::string& cause) {
    InputError fault("", cause);
    fault.character = offset;
    return fault;
}

std::string unreadable(std::string_view text) {
    return fmt::format("cannot read \"{}\" as a number", text);
}

} // namespace polhode
