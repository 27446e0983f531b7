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

/// A number that a formula may name beside those of its scene.
struct NamedValue {
    std::string name; ///< with its keys, if it has any
    double value = 0;
    Dimension dimension = Dimension::None; ///< with none, it takes whichever fits
};

/// Works out a formula that stands outside any scene. It may name the `given` numbers, and the
/// scene's parameters and properties. The result has no name. Throws `InputError`.
NamedValue evaluateFormula(const std::string& text, std::span<const NamedValue> given,
                           Scene scene = {});

/// NaN if the frame does not hold the channel's subject.
double readChannel(const Frame& frame, const Channel& channel);
/// A live formula's value at that instant.
double valueIn(const Frame& frame, const Program& live, Trace* found = nullptr);

/// What a meter or a label reads at that instant, where `constant` is its plain number.
double readingIn(const Frame& frame, Id thing, double constant);
/// A row's vector at that instant, from its plain numbers and its live formulas.
Vec3 vectorIn(const Frame& frame, Id thing, std::string_view keys, Vec3 plain);

/// Reads a channel of `present` from a sample that may be older than it. A meter or an
/// instrument that was added or changed since is read as it is now.
double readChannel(const Frame& frame, const Channel& channel, const Scene& present);

} // namespace polhode
