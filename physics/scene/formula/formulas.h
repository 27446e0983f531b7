#pragma once

#include "physics/scene/frame/frame.h"
#include "physics/scene/scene.h"

#include <span>

namespace polhode {

inline bool isFormula(std::string_view text) {
    return text.starts_with('=');
}

std::span<const Formula> formulasOf(const Scene& scene, Id thing);
/// Those of one row.
std::span<const Formula> formulasOf(const Scene& scene, Id thing, std::string_view keys);
/// Null if that number has none.
const Formula* formulaAt(const Scene& scene, Id thing, std::string_view keys, std::size_t part = 0);

/// In place of any that its number has. It takes effect with `settleFormulas`.
void setFormula(Scene& scene, Formula formula);
/// Of a row, of one part of it such as "position.x", or of all the rows of a group.
void clearFormulas(Scene& scene, Id thing, std::string_view keys);
void sortFormulas(Scene& scene);

/// "bob.position.x", for messages.
std::string placeOf(const Scene& scene, const Formula& formula);

/// Compiles every formula, and gives each number that sets the start its value. Throws
/// `InputError`, placed at the formula, and leaves validation to the caller.
void settleFormulas(Scene& scene);

/// NaN if the frame does not hold the channel's subject.
double readChannel(const Frame& frame, const Channel& channel);
/// A live formula's value at that instant.
double valueIn(const Frame& frame, const Program& live);
/// A row's vector at that instant, from its plain numbers and its live formulas.
Vec3 vectorIn(const Frame& frame, Id thing, std::string_view keys, Vec3 plain);

/// Reads a channel of `present` from a sample that may be older than it. A meter that was added or
/// rewritten since is worked out as it is now.
double readChannel(const Frame& frame, const Channel& channel, const Scene& present);

} // namespace polhode
