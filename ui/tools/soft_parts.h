#pragma once

#include "physics/run/frame.h"
#include "ui/view/camera.h"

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

/// The nearest node of the soft body that is seen at a pixel, or of one that is drawn just beside.
std::optional<NodeRef> nodeAt(const Frame& frame, const Camera& camera, const QPointF& pixel);

/// Whether anything but its owner stands between the eye and a point.
bool isHidden(const Vec3& point, Id owner, const Frame& frame, const Camera& camera);

/// A body or a top, or a soft body taken as a whole. That has the axes that it started with, and
/// once the run is under way its origin is its centre of mass.
std::optional<BodySample> wholeOf(const Frame& frame, Id id);

/// Carries a soft body rigidly.
void carryRigidly(SoftSample& body, const Pose& from, const Pose& to);

} // namespace polhode::ui
