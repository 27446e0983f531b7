#pragma once

#include "physics/scene/scene.h"

namespace polhode {

/// Throws `InputError`, with the property's path and the cause, at the first thing that is wrong.
void validate(const Scene& scene);

struct Node;

/// The same for a struct that stands outside any scene.
void validate(Node node);

} // namespace polhode
