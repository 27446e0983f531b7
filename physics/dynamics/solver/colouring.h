#pragma once

#include <bit>
#include <cstdint>
#include <limits>

namespace polhode {

/// A bit for each colour that a body's contacts have. Contacts of one colour share no body that can
/// move, so they can be solved side by side.
using Colours = std::uint64_t;
inline constexpr std::size_t mostColours = std::numeric_limits<Colours>::digits;

/// Greedy colouring: gives a contact the first colour that neither of its bodies has. Returns
/// `mostColours` if there is none.
inline std::size_t takeColour(Colours& ofA, Colours& ofB) {
    const std::size_t colour = std::countr_one(ofA | ofB);
    const Colours bit = colour < mostColours ? Colours{1} << colour : 0;
    ofA |= bit;
    ofB |= bit;
    return colour;
}

} // namespace polhode
