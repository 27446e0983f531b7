#pragma once

// The rules that `Document` applies to every edit, so that no caller has to remember them.

#include "physics/core/error.h"
#include "physics/scene/scene.h"

#include <filesystem>

namespace polhode::ui {

/// Makes a scene fit to be the open one: drops charted channels that no longer exist, validates it,
/// and loads its models from beside `file`. Throws `InputError`.
void admitScene(Scene& scene, const std::filesystem::path& file);

/// Completes an edit that made `after` of `before`, by moving what depends on what it changed: a
/// bob follows its rod, a load its ramp, and a top the scenery that it stood on. Throws
/// `InputError`.
void completeEdit(const Scene& before, Scene& after);

InputError lockRefusal();

/// Throws that if `before` is a locked lesson, and `after` differs from it in its physics by more
/// than its sliders.
void requireUnlocked(const Scene& before, const Scene& after);

} // namespace polhode::ui
