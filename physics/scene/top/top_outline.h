#pragma once

#include "physics/geometry/profile.h"
#include "physics/scene/top/top.h"

namespace polhode {

/// The three closed solids of a top, in its own frame. A shaped part is the cylinder that it
/// sweeps.
struct TopOutline {
    /// The convex hull of its tip and its top rim. The first edge is the tip, unless that is sharp.
    Profile driver;
    Profile disc;
    Profile layer;

    Profile whole() const;
};

TopOutline outlineOf(const Top& top);

} // namespace polhode
