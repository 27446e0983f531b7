#pragma once

// Where a curved surface is convex, it can reach into a solid between the vertices and rims that
// `FieldContact` tests: at an edge, at a round side, or within a flat face.

#include "physics/geometry/contact/fields.h"
#include "physics/geometry/contact/manifold.h"

namespace polhode {

/// Each adds those points to the manifold. The solid is placed in the surface's frame.
void addBulgeContacts(const Solid& solid, const BowlSurface& surface, double margin,
                      Manifold& manifold);
/// A crest is a straight line, so it meets a face at the face's edges.
void addCrestContacts(const Solid& solid, const StripField& field, double margin,
                      Manifold& manifold);

} // namespace polhode
