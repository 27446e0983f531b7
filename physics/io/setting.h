#pragma once

#include "physics/scene/scene.h"
#include "physics/scene/value.h"

#include <string>
#include <string_view>

namespace polhode {

/// Sets a property from text: a quantity, a word, or JSON as a scene file would have it. Does not
/// validate the scene. Throws `InputError`.
void setFromText(Scene& scene, Id thing, std::string_view keys, std::string_view text);

/// The same for "PATH=VALUE". Names may hold "=", so the name is matched first.
void applySetting(Scene& scene, std::string_view setting);

/// As a scene file would have it.
std::string formatValue(const Scene& scene, const Value& value);

} // namespace polhode
