#pragma once

#include "physics/scene/property_path.h"

namespace polhode::ui {

/// Gives a struct that was just made, or changed in type, the sizes that have no default.
void giveStarterSizes(Node node, double size);

/// How large a thing is, roughly (m).
double typicalSize(const Scene& scene, Id id);

} // namespace polhode::ui
