#pragma once

#include "ui/tools/create/placement.h"

namespace polhode::ui {

/// One end of a drag: a point of a body, or of the world.
struct SpanEnd {
    Id id = Id::World;
    Vec3 point = Vec3::Zero();
    Vec3 local = Vec3::Zero(); ///< the same point in the frame of `id`
    bool atCenter = false;
};

/// A drag from one point to another.
struct Span {
    SpanEnd from;
    SpanEnd to;

    Vec3 vector() const { return to.point - from.point; }
};

inline SpanEnd worldEnd(const Vec3& point) {
    return {Id::World, point, point};
}

/// The point of a body or a top at a pixel, or its centre of mass if that is drawn near by. Of a
/// soft body it is the nearest node. The ground counts as the world, and gives nothing.
std::optional<SpanEnd> bodyEndAt(const Frame& frame, const Camera& camera, const QPointF& pixel);

/// The same point of its body as that lies now. Nothing if the body is gone.
std::optional<SpanEnd> carriedAlong(const SpanEnd& end, const Frame& frame);

/// A pixel has no depth, so an end that is on no body takes that of another point: it is on the
/// upright plane through that, unless the ground comes first. `step` is the grid to snap to, or 0.
SpanEnd looseEnd(const Frame& frame, const Camera& camera, const Vec3& other, const QPointF& pixel,
                 double step);

/// Finds the ends that are on no body, each from the other. If both are loose, the lower one stands
/// on the surface under it.
Span spanBetween(const Frame& frame, const Camera& camera, const std::optional<SpanEnd>& from,
                 const QPointF& fromPixel, const std::optional<SpanEnd>& to, const QPointF& toPixel,
                 double step);

} // namespace polhode::ui
