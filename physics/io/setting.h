#pragma once

#include "physics/property/value.h"
#include "physics/scene/scene.h"

#include <span>
#include <string>
#include <string_view>

namespace polhode {

/// Sets a property from text: a quantity, a word, or JSON as a scene file would have it. Does not
/// validate the scene. Throws `InputError`.
void setFromText(Scene& scene, Id thing, std::string_view keys, std::string_view text);

/// The same for "PATH=VALUE". Names may hold "=", so the name is matched first.
void applySetting(Scene& scene, std::string_view setting);

/// Applies them all, validates the scene, and loads any models that they name.
void applySettings(Scene& scene, std::span<const std::string> settings,
                   const std::string& sceneFile);

/// As a scene file would have it.
std::string formatValue(const Scene& scene, const Value& value);

} // namespace polhode
