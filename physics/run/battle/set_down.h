#pragma once

#include "physics/scene/scene.h"

namespace polhode {

/// The top's position, moved along z until some part of it just touches the scenery: up out of
/// what it is in, or down to what is under it. Unchanged if there is nothing below. Scenery is
/// every body that collides and is not dynamic. The top need not be one of the scene's.
Vec3 setDown(const Scene& scene, const Top& top);

/// Completes an edit that made `after` of `before`. A top that stood on the scenery still does,
/// unless the edit lifted it, and no top that the edit bears on is left inside the scenery or
/// across a stadium's wall. Throws `InputError` if there is such a top and `after` is not valid.
void keepTopsDown(const Scene& before, Scene& after);

} // namespace polhode
