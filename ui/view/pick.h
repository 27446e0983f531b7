#pragma once

#include "physics/run/ray_cast.h"

namespace polhode::ui {

/// What is seen along a ray. A bowl's wall is drawn clear, so what lies behind it comes first,
/// unless that is only the ground.
std::optional<SceneHit> pick(const Frame& frame, const Ray& ray);

} // namespace polhode::ui
