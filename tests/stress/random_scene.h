#pragma once

#include "physics/scene/scene.h"

namespace polhode::test {

/// Things of every kind, some joined, thrown at each other over a floor at z = 0. None starts
/// inside another.
Scene randomScene(unsigned seed);

} // namespace polhode::test
