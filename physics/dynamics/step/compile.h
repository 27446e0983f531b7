#pragma once

#include "physics/dynamics/model/model.h"

namespace polhode {

/// A `gust` adds to the wind. Throws `InputError` for what cannot be simulated.
Model compile(std::shared_ptr<const Scene> scene, const std::optional<Vec3>& gust = {},
              std::span<const Id> brokenJoints = {});

} // namespace polhode
