#pragma once

#include "physics/scene/scene.h"

#include <string_view>
#include <vector>

namespace polhode {

// The rules of a scene's `Lesson`. A scene with none has a slider for every parameter, and hides
// nothing.

inline bool isLocked(const Scene& scene) {
    return scene.view.lesson && scene.view.lesson->locked;
}

/// The parameters that have a slider, in the scene's order.
std::vector<Id> slidersOf(const Scene& scene);

/// Whether the property at these keys is hidden, or would give away one that is: by being derived
/// from it, or by a formula that names it.
bool isPropertyHidden(const Scene& scene, Id thing, std::string_view keys);

/// Whether a channel would give away a hidden mass, as its body's momentum does. What the author
/// chose to chart or to meter is never hidden.
bool isChannelHidden(const Scene& scene, const Channel& channel);

/// Throws `InputError` if the lesson names something that the scene lacks.
void checkLesson(const Scene& scene);

/// Takes such names out of the lesson.
void dropUnknownFromLesson(Scene& scene);

} // namespace polhode
