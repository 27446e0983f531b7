#pragma once

#include "physics/scene/scene.h"

namespace polhode {

/// Throws `InputError` if a joint or a force needs an orientation of a soft body, which has none.
void checkSoftHolds(const Scene& scene);

} // namespace polhode
