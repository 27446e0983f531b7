#pragma once

#include "physics/scene/scene.h"

namespace polhode::ui {

enum class SceneKind { Spatial, Planar, Space, Battle };

/// A floor in three dimensions or in two; an empty plane in which masses attract; or a match of two
/// tops in a stadium, in air.
Scene newScene(SceneKind kind = SceneKind::Spatial);

/// For new scenery. Where the smaller of two values counts, it leaves the choice to the body.
Material sceneryMaterial(const World& world);

} // namespace polhode::ui
