#pragma once

#include "physics/scene/frame/frame.h"
#include "physics/scene/frame/frame_queries.h"
#include "ui/drawing/camera.h"

#include <optional>

namespace polhode::ui {

/// One node of a soft body.
struct NodeRef {
    Id id = Id::World;
    int node = 0;
    bool operator==(const NodeRef&) const = default;
};

/// Nothing if the frame has no such node.
std::optional<Vec3> positionOf(const NodeRef& node, const Frame& frame);

/// The nearest node of the soft body under a pixel, or else a visible node within a few pixels.
std::optional<NodeRef> nodeAt(const Frame& frame, const Camera& camera, const QPointF& pixel);

/// Whether anything but its owner stands between the eye and a point.
bool isHidden(const Vec3& point, Id owner, const Frame& frame, const Camera& camera);

} // namespace polhode::ui
