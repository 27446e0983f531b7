#pragma once

#include "physics/core/error.h"

#include <string>
#include <string_view>
#include <vector>

namespace polhode {

/// How a comma between digits is read. With the first two, arguments are separated by a semicolon,
/// or by a comma and a space.
/// A formula separates arguments with them too. It also has names, and no fractions or thousands.
enum class Commas { AreDecimal, GroupThousands, PartArguments, InFormula };

struct Token {
    enum class Kind { Number, Unit, Name, Sign, End };

    Kind kind = Kind::End;
    std::string text; ///< for a number, its unambiguous spelling
    double number = 0;
    bool spaced = false; ///< a space came before it

    // Only in a formula:
    std::size_t at = 0;         ///< its offset in the text
    std::size_t nameLength = 0; ///< as written, without its keys
    bool quoted = false;
    std::string keys; ///< what follows a name's first dot

    /// Whether it is this sign or word.
    bool is(std::string_view word) const {
        return (kind == Kind::Sign || kind == Kind::Name) && text == word && !quoted &&
               keys.empty();
    }
};

/// They end with one of kind `End`. Throws `InputError`.
std::vector<Token> tokensOf(std::string_view text, Commas commas);

/// As a formula must write it: in single quotes, unless it is a plain word that means nothing else.
std::string nameInFormula(std::string_view name);

/// A fault at this offset of a formula.
InputError faultAt(std::size_t offset, const std::string& cause);

/// The cause to give for text that makes no sense.
std::string unreadable(std::string_view text);

} // namespace polhode
