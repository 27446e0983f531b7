#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace polhode {

/// How a comma between digits is read. With the first two, arguments are separated by a semicolon,
/// or by a comma and a space.
enum class Commas { AreDecimal, GroupThousands, PartArguments };

struct Token {
    enum class Kind { Number, Unit, Name, Sign, End };

    Kind kind = Kind::End;
    std::string text; ///< for a number, its unambiguous spelling
    double number = 0;
    bool spaced = false; ///< a space came before it

    /// Whether it is this sign or word.
    bool is(std::string_view word) const {
        return (kind == Kind::Sign || kind == Kind::Name) && text == word;
    }
};

/// They end with one of kind `End`. Throws `InputError`.
std::vector<Token> tokensOf(std::string_view text, Commas commas);

/// The cause to give for text that makes no sense.
std::string unreadable(std::string_view text);

} // namespace polhode
