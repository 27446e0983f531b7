#include "ui/tools/soft_body/node_picking.h"

#include "physics/scene/frame/frame_queries.h"
#include "ui/view/pick.h"

#include <QLineF>

namespace polhode::ui {
namespace {

/// A click that misses every soft body still picks a node within this distance.
constexpr double nodeCatchPixels = 10;
/// Depth tolerance, so that a node that rests slightly inside a surface still counts as visible.
constexpr double sunkenPixels = 3;

} // namespace

std::optional<Vec3> positionOf(const NodeRef& node, const Frame& frame) {
    const SoftSample* body = findById(frame.softBodies, node.id);
    return body != nullptr && node.node < std::ssize(body->offsets)
               ? std::optional(body->node(node.node))
               : std::nullopt;
}

std::optional<NodeRef> nodeAt(const Frame& frame, const Camera& camera, const QPointF& pixel) {
    if (const auto hit = pick(frame, camera.rayThrough(pixel)); hit && hit->node >= 0) {
        return NodeRef{hit->id, hit->node};
    }
    std::optional<NodeRef> found;
    double nearest = nodeCatchPixels;
    for (const SoftSample& body : frame.softBodies) {
        if (!findById(frame.scene->softBodies, body.id)->appearance.visible) {
            continue;
        }
        for (int i = 0; i < std::ssize(body.offsets); ++i) {
            const Vec3 point = body.node(i);
            const double miss = QLineF(camera.toScreen(point), pixel).length();
            if (miss < nearest && !isHidden(point, body.id, frame, camera)) {
                nearest = miss;
                found = {body.id, i};
            }
        }
    }
    return found;
}

bool isHidden(const Vec3& point, Id owner, const Frame& frame, const Camera& camera) {
    if (camera.depthOf(point) <= camera.nearDepth()) {
        return true;
    }
    if (frame.scene->world.planar) {
        return false; // nothing is occluded in a planar world
    }
    const Ray ray = camera.rayThrough(camera.toScreen(point));
    auto hit = pick(frame, ray);
    if (hit && hit->id == owner) {
        hit = castRay({hit->point, ray.direction}, frame,
                      {.ignore = owner, .target = RayTarget::Visible});
    }
    return hit && camera.depthOf(hit->point) <
                      camera.depthOf(point) - sunkenPixels * camera.pixelSizeAt(point);
}

} // namespace polhode::ui
