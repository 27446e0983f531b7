#pragma once

#include "physics/scene/top/top.h"

#include <span>

// What the mouse does to a bladed part. Places are seen from above, in metres. Each result takes
// its radius and its depth from its points, and may be invalid.
namespace polhode::ui {

/// A saw of this many blades, of the part's size, which smashes when it spins to the left.
Bladed startingBlades(const TopPart& part, int blades);

Bladed withPointMoved(const Bladed& shape, std::size_t point, const Vec2& place);
/// Within the side of the edge that is nearest to the place, on whichever blade.
Bladed withPointAdded(const Bladed& shape, const Vec2& place);
Bladed withPointRemoved(const Bladed& shape, std::size_t point);

/// The stroke is one blade's edge, kept to within `tolerance` by as few points as will do. One that
/// is far too long for a blade makes fewer blades.
Bladed withEdgeDrawn(const Bladed& shape, std::span<const Vec2> stroke, double tolerance);

/// The same blades, for the opposite spin.
Bladed mirrored(Bladed shape);

} // namespace polhode::ui
