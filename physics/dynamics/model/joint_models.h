#pragma once

#include "physics/dynamics/model/model.h"

namespace polhode {

/// Fills the joints and the ignored pairs of a model whose bodies are compiled. Gears are left for
/// `meshGears` to complete.
void compileJoints(const Scene& scene, Model& model);

} // namespace polhode
