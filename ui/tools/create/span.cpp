#include "ui/tools/create/span.h"

#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/soft_body/soft_mesh.h"
#include "physics/scene/things.h"
#include "ui/view/pick.h"

#include <QLineF>

namespace polhode::ui {
namespace {

/// An end this near to a body's centre of mass goes there.
constexpr double centerSnapPixels = 10;

/// A small or hollow body is easily missed, so its centre takes an end unless something hides it.
const BodySample* centerNear(const Frame& frame, const Camera& camera, const QPointF& pixel,
                             std::optional<Id> seen) {
    const BodySample* found = nullptr;
    double nearest = centerSnapPixels;
    for (const BodySample& body : frame.bodies) {
        const QPointF center = camera.toScreen(body.centerOfMass);
        const double miss = QLineF(center, pixel).length();
        if (miss >= nearest || !hasMotion(*frame.scene, body.id)) {
            continue;
        }
        const auto front = pick(frame, camera.rayThrough(center));
        if (!seen || seen == body.id || (front && front->id == body.id)) {
            nearest = miss;
            found = &body;
        }
    }
    return found;
}

} // namespace

SpanEnd looseEnd(const Frame& frame, const Camera& camera, const Vec3& other, const QPointF& pixel,
                 double step) {
    const Vec3 point = other + uprightOffset(other, frame, camera, pixel, step);
    if (frame.scene->world.planar) {
        return worldEnd(point);
    }
    const auto hit = pick(frame, camera.rayThrough(pixel));
    if (hit && isGround(*frame.scene, hit->id) && (point - hit->point).dot(hit->normal) < 0) {
        return worldEnd(onGrid(Spot{hit->point, hit->normal, hit->id}, step).point);
    }
    return worldEnd(point);
}

std::optional<SpanEnd> bodyEndAt(const Frame& frame, const Camera& camera, const QPointF& pixel) {
    const auto hit = pick(frame, camera.rayThrough(pixel));
    const auto seen =
        hit && !isGround(*frame.scene, hit->id) ? std::optional(hit->id) : std::nullopt;
    if (const BodySample* body = centerNear(frame, camera, pixel, seen)) {
        return SpanEnd{body->id, body->centerOfMass, body->pose.toLocal(body->centerOfMass), true};
    }
    if (!seen) {
        return {};
    }
    if (const SoftSample* soft = findById(frame.softBodies, *seen)) {
        return SpanEnd{*seen, soft->node(hit->node), soft->mesh->rest[hit->node]};
    }
    const Pose& pose = findById(frame.bodies, *seen)->pose;
    Vec3 point = hit->point;
    if (frame.scene->world.planar) {
        point.y() = pose.position.y();
    }
    return SpanEnd{*seen, point, pose.toLocal(point)};
}

std::optional<SpanEnd> carriedAlong(const SpanEnd& end, const Frame& frame) {
    const std::optional<Vec3> point = placeInFrame(frame, end.id, end.local);
    return point ? std::optional(SpanEnd{end.id, *point, end.local, end.atCenter}) : std::nullopt;
}

Span spanBetween(const Frame& frame, const Camera& camera, const std::optional<SpanEnd>& from,
                 const QPointF& fromPixel, const std::optional<SpanEnd>& to, const QPointF& toPixel,
                 double step) {
    if (from) {
        return {*from, to ? *to : looseEnd(frame, camera, from->point, toPixel, step)};
    }
    if (to) {
        return {looseEnd(frame, camera, to->point, fromPixel, step), *to};
    }
    const auto standing = [&](const QPointF& pixel) {
        return worldEnd(onGrid(nearSpotAt(frame, camera, pixel), step).point);
    };
    const bool rises = toPixel.y() <= fromPixel.y();
    const SpanEnd low = standing(rises ? fromPixel : toPixel);
    const SpanEnd high = looseEnd(frame, camera, low.point, rises ? toPixel : fromPixel, step);
    return rises ? Span{low, high} : Span{high, low};
}

} // namespace polhode::ui
