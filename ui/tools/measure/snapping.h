#pragma once

#include "ui/tools/create/span.h"

namespace polhode::ui {

/// What an instrument takes hold of at a pixel: a centre of mass, a joint's anchor or a corner if
/// one is drawn near by, and otherwise the point of a body. Nothing over the ground or the sky.
std::optional<SpanEnd> featureAt(const Frame& frame, const Camera& camera, const QPointF& pixel);

/// The nearest axis of the world or of one of these bodies, if `direction` is within a few degrees
/// of one. Otherwise it is `direction` itself. Its length stays.
Vec3 alignedDirection(const Frame& frame, const Vec3& direction, std::initializer_list<Id> bodies);

/// A gate and a grid stand in the way of what moves, so they take its place but do not follow it.
SpanEnd heldBy(InstrumentType type, const Scene& scene, const SpanEnd& end);

inline Anchor anchorOf(const SpanEnd& end) {
    constexpr double roundingError = 1e-12; // (m), which would show in the inspector
    return {end.id, (end.local.array().abs() < roundingError).select(0, end.local)};
}

} // namespace polhode::ui
