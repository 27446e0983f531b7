#pragma once

#include "physics/scene/formula/formulas.h"

#include <unordered_map>
#include <unordered_set>

namespace polhode {

// How formulas follow the edits of their scene.

/// From old names to new ones.
using Renames = std::unordered_map<std::string, std::string>;
std::string renamed(const std::string& formula, const Renames& renames);

/// The names in a formula that could be parameters, but that nothing has.
std::vector<std::string> missingParameters(const Scene& scene, const std::string& formula);

/// A number that an edit has changed or taken away, as by a drag, loses its formula.
void dropOverwrittenFormulas(const Scene& before, Scene& after);

/// Does that, rewrites the names that were changed, and settles the formulas. Throws `InputError`,
/// also if their values are not valid.
void followFormulas(const Scene& before, Scene& after);

/// Has live formulas go on from this time, in a scene that starts there.
void advanceFormulas(Scene& scene, double time);

bool namesThing(const Formula& formula, const std::string& name);

/// The meters and labels that name these things, or name such meters.
std::vector<Id> metersReading(const Scene& scene, const std::unordered_set<Id>& things);

/// Gives the things of `part` the formulas that they have in `scene`, and the parameters that those
/// name. A formula that names anything else outside `part` is left out.
void extractFormulas(const Scene& scene, Scene& part);

/// The parameters of `others` that its formulas name, and that `scene` has under the same names.
std::unordered_set<Id> sharedParameters(const Scene& scene, const Scene& others);

} // namespace polhode
