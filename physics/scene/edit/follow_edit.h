#pragma once

// Each of these completes an edit that made `after` of `before`, by moving the bodies that depend
// on what it changed. They throw `InputError` if there is something to move and `after` is not
// valid.

#include "physics/scene/formula/formula_edits.h"
#include "physics/scene/scene.h"

namespace polhode {

/// Moves the free end of each rod, rope or pulley whose length was changed, with all that hangs
/// from it. A slack rope only draws its end in. A joint in a closed loop has no free end, and moves
/// nothing.
void followLengths(const Scene& before, Scene& after);

/// Puts a dynamic body back on its track, at the nearest place, when the path was changed.
void followTracks(const Scene& before, Scene& after);

/// A dynamic body that rested on another still does when either is resized or turned in place. A
/// body that the edit itself moved stays where it was put.
void keepBodiesResting(const Scene& before, Scene& after);

/// All of those, after `followFormulas`.
inline void followPlaces(const Scene& before, Scene& after) {
    followLengths(before, after);
    followTracks(before, after);
    keepBodiesResting(before, after);
    settleFormulas(after); // a formula has the last word on its number
}

inline void followEdit(const Scene& before, Scene& after) {
    followFormulas(before, after);
    followPlaces(before, after);
}

} // namespace polhode
